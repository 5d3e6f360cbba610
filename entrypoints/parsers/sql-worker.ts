import { allTables, eachChunk } from '@/storage/table-queries';
import { answerSteps } from '@/tables/sql/worker';

answerSteps({ allTables, eachChunk });

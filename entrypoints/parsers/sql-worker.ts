import { answerSteps } from '@/page/sql/worker';
import { allTables, eachChunk } from '@/storage/table-queries';

answerSteps({ allTables, eachChunk });

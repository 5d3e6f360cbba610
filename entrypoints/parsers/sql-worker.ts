import { allTables, eachChunk } from '@/storage/tables/queries';
import { answerSteps } from '@/tables/sql/worker';

answerSteps({ allTables, eachChunk });

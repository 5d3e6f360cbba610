import type { Tool } from '@/agent/tool';
import { deleteRecord } from './delete-record';
import { queryDatabase } from './query-database';
import { saveRecords } from './save-records';
import { searchDatabase } from './search-database';

export const TABLE_TOOLS: Tool[] = [searchDatabase, queryDatabase, saveRecords, deleteRecord];

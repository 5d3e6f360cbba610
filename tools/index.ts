import type { Tool } from '@/agent/tool';
import { actOnPage } from './act-on-page';
import { calculate } from './calculate';
import { delegate } from './delegate';
import { deleteRecord } from './delete-record';
import { draftEmail } from './draft-email';
import { getWeather } from './get-weather';
import { listTabs } from './list-tabs';
import { openPage } from './open-page';
import { queryDatabase } from './query-database';
import { readPage } from './read-page';
import { remember } from './remember';
import { saveRecords } from './save-records';
import { searchDatabase } from './search-database';
import { searchWeb } from './search-web';
import { updatePlan } from './update-plan';

export const TOOLS: Tool[] = [
  getWeather,
  calculate,
  readPage,
  searchWeb,
  listTabs,
  openPage,
  actOnPage,
  draftEmail,
  searchDatabase,
  queryDatabase,
  saveRecords,
  deleteRecord,
  remember,
  updatePlan,
  delegate,
];

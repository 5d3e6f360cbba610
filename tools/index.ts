import type { Tool } from '@/agent/tool';
import { actOnPage } from './acting/act-on-page';
import { draftEmail } from './acting/draft-email';
import { openPage } from './acting/open-page';
import { calculate } from './calculator/calculate';
import { delegate } from './delegate';
import { forEach } from './for-each';
import { listTabs } from './reading/list-tabs';
import { readPage } from './reading/read-page';
import { remember } from './remember';
import { schedule } from './schedule';
import { searchWeb } from './search/search-web';
import { deleteRecord } from './tables/delete-record';
import { queryDatabase } from './tables/query-database';
import { saveRecords } from './tables/save-records';
import { searchDatabase } from './tables/search-database';
import { updatePlan } from './update-plan';
import { getWeather } from './weather/get-weather';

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
  forEach,
  schedule,
  remember,
  updatePlan,
  delegate,
];

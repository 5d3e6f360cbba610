import type { Tool } from '@/agent/tool';
import { ACTING_TOOLS } from './acting-tools';
import { calculate } from './calculate';
import { draftEmail } from './draft-email';
import { getWeather } from './get-weather';
import { listTabs } from './list-tabs';
import { MEMORY_TOOLS } from './memory-tools';
import { readPage } from './read-page';
import { searchWeb } from './search-web';
import { TABLE_TOOLS } from './table-tools';

export const TOOLS: Tool[] = [
  getWeather,
  calculate,
  readPage,
  searchWeb,
  listTabs,
  ...ACTING_TOOLS,
  draftEmail,
  ...TABLE_TOOLS,
  ...MEMORY_TOOLS,
];

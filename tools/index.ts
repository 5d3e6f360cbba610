import type { Tool } from '@/agent/tool';
import { calculate } from './calculate';
import { getWeather } from './get-weather';
import { listTabs } from './list-tabs';
import { readPage } from './read-page';
import { searchWeb } from './search-web';

export const TOOLS: Tool[] = [getWeather, calculate, readPage, searchWeb, listTabs];

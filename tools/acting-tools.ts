import type { Tool } from '@/agent/tool';
import { actOnPage } from './act-on-page';
import { openPage } from './open-page';

export const ACTING_TOOLS: Tool[] = [openPage, actOnPage];

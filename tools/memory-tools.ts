import type { Tool } from '@/agent/tool';
import { remember } from './remember';

export const MEMORY_TOOLS: Tool[] = [remember];

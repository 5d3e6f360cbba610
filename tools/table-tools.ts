import type { Tool } from '@/agent/tool';

export const TABLE_TOOLS: Tool[] = [];

import type { Tool } from '@/agent/tool';

export const MEMORY_TOOLS: Tool[] = [];

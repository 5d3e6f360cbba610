import type { Tool } from '@/agent/tool';

export const ACTING_TOOLS: Tool[] = [];

import type { ToolServer } from '@/agent/tool';
import type { MCP_COMMANDS, Mcp } from '@/schema/mcp';
import type { Binding } from '@/schema/world';
import type { Handlers } from './handler';

/** From the stored lists, so that a server that is down or slow holds up no chat. */
export const toolServers = async (): Promise<ToolServer[]> => [];

export const bindMcp = (_binding: Binding): Mcp => ({});

export const MCP_HANDLERS: Handlers<(typeof MCP_COMMANDS)[number]['shape']['type']['value']> = {};

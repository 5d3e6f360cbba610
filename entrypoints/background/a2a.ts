import type { Delegate } from '@/agent/tool';
import type { A2A_COMMANDS, A2a } from '@/schema/a2a';
import type { Binding } from '@/schema/world';
import type { Handlers } from './handler';

/** From the stored cards, so that an agent that is down or slow holds up no chat. */
export const delegates = async (): Promise<Delegate[]> => [];

export const bindA2a = (_binding: Binding): A2a => ({});

export const A2A_HANDLERS: Handlers<(typeof A2A_COMMANDS)[number]['shape']['type']['value']> = {};

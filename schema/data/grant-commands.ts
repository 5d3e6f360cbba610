import { z } from 'zod';
import { ChatGrant, SiteRule } from '@/schema/policy';

/** Every rule, and the grants of every chat. */
export interface Held {
  rules: SiteRule[];
  chat: ChatGrant[];
}

/** Rules and chat grants to store, and the keys of those to remove. It is made whole or not at all. */
export const GrantChange = z.object({
  rules: z.array(SiteRule),
  chat: z.array(ChatGrant),
  removedRules: z.array(z.string()),
  removedChat: z.array(z.string()),
});
export type GrantChange = z.infer<typeof GrantChange>;

export const GRANT_COMMANDS = [
  GrantChange.extend({ type: z.literal('change-grants') }),
] as const satisfies z.ZodObject[];

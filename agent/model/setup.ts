import { z } from 'zod';
import { leanPrompt } from '@/agent/lean/prompt';
import type { Run } from '@/agent/run';
import type { Tool } from '@/agent/tool';
import { onceEach } from '@/lib/once-each';
import { MEMORIES_SOURCE } from '@/schema/data/memory';
import type { FactOf } from '@/schema/journal/entries';
import { lastOf } from '@/schema/journal/path';
import type { SavedModel, ToolSpec } from '@/schema/model';
import type { Spending } from '@/schema/schedules/schedule';
import { Limits, type Settings } from '@/schema/settings';
import { REWRITE_PROMPT, SYSTEM_PROMPT } from './system-prompt';

/** Limits of size lie above what a model writes, and a call past one is told so. Every request would pay for them. */
const UNTOLD = ['minLength', 'maxLength', 'minItems', 'maxItems', 'propertyNames'] as const;

export const specOf = onceEach((tool: Tool): ToolSpec => {
  const { $schema, ...parameters } =
    tool.parameters ??
    z.toJSONSchema(tool.input, {
      io: 'input',
      override: ({ jsonSchema }) => {
        for (const keyword of UNTOLD) delete jsonSchema[keyword];
        // zod bounds every integer by the safe range.
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    });
  return { name: tool.name, description: tool.description, parameters };
});

export const offeredTools = (tools: Tool[], settings: Settings, forced?: string): Tool[] =>
  tools.filter(({ name, unlisted }) => (!unlisted || name === forced) && !settings.toolsOff.includes(name));

const within = (limits: Limits, left: Spending): Limits => ({
  ...limits,
  tokens: Math.max(Limits.shape.tokens.minValue ?? 0, Math.min(limits.tokens, Math.floor(left.tokens))),
  dollars: Math.min(limits.dollars, left.dollars),
});

/** What a request offers. */
export interface Offer {
  tools: Tool[];
  /** In lean mode: the tools in the form in which the model is shown them, and where this stage began. */
  lean?: { specs: ToolSpec[]; from: number };
}

/** A `setup` fact, if anything differs from the chat's latest. */
export async function changedSetup(
  { journal, browser, parent }: Run,
  saved: SavedModel,
  settings: Settings,
  { tools, lean }: Offer,
): Promise<FactOf<'setup'> | undefined> {
  const path = journal.path();
  const user = lastOf(path, 'user');
  const { rewrite, scheduled } = user ?? {};
  const startedAt = (parent?.path() ?? path)[0]?.time ?? 0;
  const instructions = settings.instructions.trim();
  const briefings = [
    instructions ? { text: `The user's standing instructions:\n${instructions}`, source: MEMORIES_SOURCE } : undefined,
    ...(await Promise.all(tools.map((tool) => tool.briefing?.(browser.lookups, startedAt)))),
  ];
  const prompt = lean && user ? leanPrompt(user) : SYSTEM_PROMPT;
  const { id, provider, baseUrl, model } = saved;
  const now = {
    model: { id, provider, baseUrl, model },
    // Tools that work on the same thing may share a briefing.
    system: [rewrite ? REWRITE_PROMPT : prompt, ...new Set(briefings.flatMap((briefing) => briefing?.text ?? []))].join(
      '\n\n',
    ),
    tools: lean?.specs ?? tools.map(specOf),
    lean: lean && { from: lean.from },
    limits: scheduled ? within(settings.limits, scheduled) : settings.limits,
    sources: [...new Map(briefings.flatMap((each) => (each?.source ? [[each.source.id, each.source]] : []))).values()],
  };
  const last = lastOf(path, 'setup');
  const isSame = Object.entries(now).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(last?.[key as keyof typeof now]),
  );
  return isSame ? undefined : { type: 'setup', ...now };
}

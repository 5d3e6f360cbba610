import { type Offer, specOf } from '@/agent/model/setup';
import type { Run } from '@/agent/run';
import type { Tool } from '@/agent/tool';
import { MEMORY_TOOL } from '@/schema/data/memory';
import type { FactOf } from '@/schema/journal/entries';
import { since } from '@/schema/journal/path';
import type { Leanness } from '@/schema/model';
import type { Settings } from '@/schema/settings';
import { READ_TAB } from './forms';
import { lookUp } from './look-up';
import { calledFor, everyday } from './offer';

/** What a lean request offers of these tools, or else the read that is to go before it. */
export async function prepareLean(
  run: Run,
  tools: Tool[],
  settings: Settings,
  leanness: Leanness,
): Promise<Offer | FactOf<'assistant'>> {
  const path = run.journal.path();
  const stock = { tools: tools.map(specOf), tables: await run.browser.lookups.tables.all() };
  const { tools: called, from } = calledFor(path, stock);
  const read = await lookUp(run, called, settings);
  if (read) return read;

  const hasText = since(path, 'user').some((entry) => entry.type === 'assistant' && entry.lookUp);
  const specs =
    called.length > 0 || from > 0
      ? called
      : everyday(path, stock, leanness).filter((tool) => !(hasText && tool === READ_TAB));
  // The memories come with their tool's briefing, and hold whether or not it is offered.
  const briefed = tools.filter(({ name }) => name === MEMORY_TOOL || specs.some((each) => each.name === name));
  return { tools: briefed, lean: { specs, from } };
}

import { lastOf, type Path } from '@/schema/journal/path';
import type { ModelRequest } from '@/schema/model';
import type { Block } from './blocks';
import { keptBlocks } from './messages';
import { SUMMARY_PROMPT } from './system-prompt';
import { clipText, messageText, messageTokens, tokensOf } from './window';

const FEWEST_KEPT = 4;
/** Keeping little makes the next summary, and the cache miss that it causes, a long way off. */
const SHARE_KEPT = 0.3;
const SMALLEST_GAIN = 0.2;

const blockTokens = (blocks: Block[]): number => tokensOf(blocks.flatMap((block) => block.messages));

/** How many of the oldest blocks to summarise; none, if that would gain too little and the server has not insisted. */
export function blocksToSummarise(path: Path, contextTokens: number, insisted: boolean): number {
  const blocks = keptBlocks(path);
  const total = blockTokens(blocks);
  let cut = blocks.length;
  let keptMessages = 0;
  let keptTokens = 0;
  for (const { messages } of blocks.toReversed()) {
    const fits = keptTokens + tokensOf(messages) <= SHARE_KEPT * Math.min(contextTokens, total);
    if (keptMessages >= FEWEST_KEPT && !fits) break;
    keptMessages += messages.length;
    keptTokens += tokensOf(messages);
    cut--;
  }
  // The task in hand is repeated after the summary, so summarising it alone gains nothing.
  const task = lastOf(path, 'user');
  const gain = blockTokens(blocks.slice(0, cut).filter(({ entry }) => entry !== task));
  return gain > (insisted ? 0 : SMALLEST_GAIN * total) ? cut : 0;
}

/**
 * Asks for a summary of up to `count` blocks. If they do not fit `budget`, it takes fewer, and the next summary
 * carries on from this one.
 */
export function summaryRequest(
  path: Path,
  count: number,
  budget: number,
): { request: ModelRequest; keepFrom: string } | undefined {
  const blocks = keptBlocks(path);
  let taken = 0;
  let tokens = 0;
  for (const block of blocks.slice(0, count)) {
    if (taken > 0 && tokens + tokensOf(block.messages) > budget) break;
    tokens += tokensOf(block.messages);
    taken++;
  }
  const keepFrom = blocks[taken]?.entry.id;
  if (taken === 0 || !keepFrom) return undefined;

  const messages = blocks.slice(0, taken).flatMap((block) => block.messages);
  const most = tokens > budget ? budget / messages.length : Infinity;
  const lines = messages.map((message) => {
    const share = most / messageTokens(message);
    const text = share < 1 ? `${clipText(messageText(message), share)} [the rest is cut]` : messageText(message);
    return JSON.stringify({ [message.role]: text });
  });
  const earlier = lastOf(path, 'summary');
  const text = [...(earlier ? [JSON.stringify({ earlierSummary: earlier.text })] : []), ...lines].join('\n');
  return { request: { system: SUMMARY_PROMPT, messages: [{ role: 'user', text }], tools: [] }, keepFrom };
}

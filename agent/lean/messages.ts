// A lean request's turns: an earlier one is little more than its question and its answer, and in the latest, all that the earlier
// stages found stands before the question.
import type { Block } from '@/agent/model/blocks';
import type { EntryOf } from '@/schema/journal/entries';
import type { Call, Message } from '@/schema/model';
import { cuesIn } from './cues';
import { READ_TAB } from './forms';
import { askedIn } from './offer';
import { bearsOn } from './relevance';
import { plainResult } from './results';

type Result = EntryOf<'result'>;
type Plain = (result: Extract<Result['envelope'], { ok: true }>) => unknown;

/** Without this, a small model often replies that it cannot browse. */
const ANSWER_NOW = '\nAnswer from the result above.';

/** As JSON, so that what a page says cannot pose as the user's words. */
const finding = ({ envelope }: Result, plain: Plain): string =>
  envelope.ok
    ? `Result of ${envelope.name}: ${JSON.stringify(plain(envelope))}`
    : `${envelope.name} failed: ${JSON.stringify(envelope.error.message)}`;

function withPlainResults(block: Block, plain: Plain): Block {
  function plainer(message: Message): Message {
    if (message.role !== 'tool') return message;
    const { envelope, warning } = block.results.find((each) => each.envelope.toolCallId === message.callId) ?? {};
    return envelope?.ok
      ? { ...message, content: JSON.stringify({ ok: true, result: plain(envelope), warning }) }
      : message;
  }
  return { ...block, messages: block.messages.map(plainer) };
}

function withFindings(block: Block, results: Result[], plain: Plain, ending: string): Block {
  const [message] = block.messages;
  if (message?.role !== 'user' || results.length === 0) return block;
  const images = [...(message.images ?? []), ...results.flatMap(({ picture }) => picture ?? [])];
  const text = [...results.map((each) => finding(each, plain)), message.text + ending].join('\n\n');
  return { ...block, messages: [{ role: 'user', text, ...(images.length > 0 && { images }) }] };
}

function leanTurn(blocks: Block[], { tools, lean }: EntryOf<'setup'>, isLatest: boolean): Block[] {
  const [first, ...rest] = blocks;
  // A summary has taken the place of its start.
  if (first?.entry.type !== 'user')
    return blocks.map((block) => withPlainResults(block, (each) => plainResult(each, true)));

  const question = askedIn(first.entry);
  const cues = cuesIn(question);
  const plain: Plain = (each) => plainResult(each, cues.has('ahead') || cues.has('week') || !cues.has('weather'));
  // After turns that seem to have been answered without the tool on offer, a small model makes its next answer up.
  const isExample = ({ name }: Call): boolean => name !== READ_TAB.name && tools.some((tool) => tool.name === name);
  const isPast = ({ entry }: Block): boolean =>
    entry.type === 'assistant' &&
    entry.calls.length > 0 &&
    (entry.byUser || (isLatest ? entry.seq < (lean?.from ?? 0) : !entry.calls.every(isExample)));
  const isWanted = ({ entry, results }: Block): boolean =>
    !('lookUp' in entry && entry.lookUp) || bearsOn(question, results.map((each) => finding(each, plain)).join());

  const kept = rest.filter((block) => !isPast(block));
  const isAnswered = !isLatest && kept.some(({ entry }) => entry.type === 'assistant');
  const findings = isAnswered
    ? []
    : rest.filter((block) => isPast(block) && isWanted(block)).flatMap(({ results }) => results);
  const ending = isLatest && tools.length === 0 ? ANSWER_NOW : '';
  return [withFindings(first, findings, plain, ending), ...kept.map((block) => withPlainResults(block, plain))];
}

export function leanBlocks(blocks: Block[], setup: EntryOf<'setup'>): Block[] {
  const turns: Block[][] = [];
  for (const block of blocks) {
    if (block.entry.type === 'user' || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(block);
  }
  return turns.flatMap((turn, at) => leanTurn(turn, setup, at === turns.length - 1));
}

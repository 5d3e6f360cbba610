// A lean request's turns: an earlier one is its question and its answer, and in the latest, all that the earlier
// stages found stands before the question.
import type { Block } from '@/agent/model/blocks';
import type { EntryOf } from '@/schema/journal/entries';
import type { Message } from '@/schema/model';
import { askedIn } from './offer';
import { bearsOn } from './relevance';
import { plainResult } from './results';

type Result = EntryOf<'result'>;

const outcomeOf = ({ envelope }: Result): object =>
  envelope.ok ? { ok: true, result: plainResult(envelope) } : { ok: false, error: envelope.error };

/** As JSON, so that what a page says cannot pose as the user's words. */
function finding({ envelope }: Result): string {
  return envelope.ok
    ? `Result of ${envelope.name} (data): ${JSON.stringify(plainResult(envelope))}`
    : `${envelope.name} failed: ${JSON.stringify(envelope.error.message)}`;
}

function plainer({ messages, results, ...block }: Block): Block {
  const withResult = (message: Message): Message => {
    const result = message.role === 'tool' && results.find(({ envelope }) => envelope.toolCallId === message.callId);
    return result
      ? { ...message, content: JSON.stringify({ ...outcomeOf(result), warning: result.warning }) }
      : message;
  };
  return { ...block, results, messages: messages.map(withResult) };
}

function withFindings(block: Block, results: Result[]): Block {
  const [message] = block.messages;
  if (message?.role !== 'user' || results.length === 0) return block;
  const images = [...(message.images ?? []), ...results.flatMap(({ picture }) => picture ?? [])];
  const text = [...results.map(finding), message.text].join('\n\n');
  return { ...block, messages: [{ role: 'user', text, ...(images.length > 0 && { images }) }] };
}

function leanTurn([first, ...rest]: Block[], stageFrom: number): Block[] {
  if (first?.entry.type !== 'user') return first ? [first, ...rest].map(plainer) : [];
  const isPast = ({ entry }: Block): boolean =>
    entry.type === 'assistant' && entry.calls.length > 0 && (entry.byUser === true || entry.seq < stageFrom);
  const kept = rest.filter((block) => !isPast(block));
  const isAnswered = stageFrom === Infinity && kept.some(({ entry }) => entry.type === 'assistant');
  const question = askedIn(first.entry);
  const isWanted = ({ entry, results }: Block): boolean =>
    !('lookUp' in entry && entry.lookUp) || bearsOn(question, JSON.stringify(results.map(outcomeOf)));
  const findings = isAnswered
    ? []
    : rest
        .filter(isPast)
        .filter(isWanted)
        .flatMap(({ results }) => results);
  return [withFindings(first, findings), ...kept.map(plainer)];
}

/** `stageFrom` is the place in the journal at which the latest turn's present stage began. */
export function leanBlocks(blocks: Block[], stageFrom: number): Block[] {
  const turns: Block[][] = [];
  for (const block of blocks) {
    if (block.entry.type === 'user' || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(block);
  }
  return turns.flatMap((turn, at) => leanTurn(turn, at === turns.length - 1 ? stageFrom : Infinity));
}

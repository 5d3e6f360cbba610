import type { EntryOf } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { ModelRequest } from '@/schema/model';
import { summaryRequest } from './compaction';
import { toMessages } from './messages';
import { answerSchemaFor, isRepairing } from './structured-answer';
import { clipResults } from './window';

/** A small model goes astray at a server's usual 0.8. At 0, one that thinks aloud may repeat itself without end. */
const LEAN_TEMPERATURE = 0.2;

/** The request for the next reply, with nothing shortened. */
export function wholeRequest(path: Path): ModelRequest {
  const { system = '', tools = [], lean } = lastOf(path, 'setup') ?? {};
  const hasReplied = since(path, 'user').some((entry) => entry.type === 'assistant' && !entry.byUser);
  const forced = hasReplied ? undefined : tools.find(({ name }) => name === lastOf(path, 'user')?.forceTool);
  return {
    system,
    tools,
    messages: toMessages(path),
    forceTool: forced?.name,
    answerSchema: answerSchemaFor(path),
    temperature: lean && LEAN_TEMPERATURE,
    repairing: isRepairing(path),
  };
}

/** What a `request` entry sent, given the entries before it. */
export function requestSent(path: Path, entry: EntryOf<'request'>): ModelRequest | undefined {
  const { purpose, blocks = 0, budget = Infinity } = entry;
  return purpose === 'summary'
    ? summaryRequest(path, blocks, budget)?.request
    : clipResults(wholeRequest(path), budget);
}

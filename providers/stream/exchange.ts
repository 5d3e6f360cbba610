import type { Format } from '@/providers/formats/format';
import { ollama } from '@/providers/formats/ollama';
import type { Connection } from '@/providers/target';
import { Rejection, send } from '@/providers/transport';
import type { Draft } from '@/schema/model';
import { Broken, readEvents } from './events';
import type { Gathered } from './reply';

/** How long a server may send no bytes at all: before its first word, and after it. */
export interface Patience {
  firstMs: number;
  stallMs: number;
}

export type Ending =
  { is: 'whole'; opaque: unknown } | { is: 'rejected'; rejection: Rejection } | { is: 'cut' | 'silent' };

/** After the last event a server gets this long to end the body, which lets the connection be used again. */
const LINGER_MS = 1000;
/** In characters: more than any hosted model may write at once. */
const LONGEST_REPLY = 1_000_000;

/** One request and its stream, read into `gathered`. Rejects only when `signal` aborts. */
export async function exchange(
  request: { connection: Connection; format: Format; body: object; patience: Patience },
  gathered: Gathered,
  { signal, onDraft }: { signal: AbortSignal; onDraft(draft: Draft): void },
): Promise<Ending> {
  const { connection, format, body, patience } = request;
  const reader = format.reader(gathered);
  const hangUp = new AbortController();
  let timer = setTimeout(() => hangUp.abort(), patience.firstMs);
  const allow = (ms: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => hangUp.abort(), ms);
  };

  let shown: Draft = { text: '', reasoning: '' };
  function progress(): boolean {
    const { text, reasoning, calls } = gathered;
    // A role or a keep-alive comes at once, long before a cold model has read the prompt.
    allow(text || reasoning || calls.length > 0 ? patience.stallMs : patience.firstMs);
    if (text.length !== shown.text.length || reasoning.length !== shown.reasoning.length) {
      shown = { text, reasoning };
      onDraft(shown);
    }
    // Limits are checked between requests, so a model that loops without end must be stopped here.
    if (text.length + reasoning.length + (calls.at(-1)?.arguments.length ?? 0) > LONGEST_REPLY) {
      Object.assign(gathered, { finish: 'length', closed: true });
    }
    return gathered.closed === true;
  }

  try {
    const response = await send(connection, format.url(connection), AbortSignal.any([signal, hangUp.signal]), body);
    const done = (): void => {
      gathered.closed = true;
    };
    await readEvents(response, format === ollama, { event: reader.read, progress, done });
    signal.throwIfAborted();
    allow(LINGER_MS);
    return gathered.closed || gathered.finish ? { is: 'whole', opaque: reader.end() } : { is: 'cut' };
  } catch (error) {
    const silent = hangUp.signal.aborted;
    clearTimeout(timer);
    hangUp.abort();
    signal.throwIfAborted();
    if (silent) return { is: 'silent' };
    if (error instanceof Rejection) return { is: 'rejected', rejection: error };
    if (error instanceof Broken) return { is: 'cut' };
    throw error;
  }
}

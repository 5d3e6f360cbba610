import { createParser } from 'eventsource-parser';
import { parseJson } from '@/lib/json';
import { statusWithin } from '@/providers/faults';
import { Fields } from '@/providers/json';
import { Rejection } from '@/providers/transport';

export interface Listener {
  event(event: Fields): void;
  /** Bytes came, and their events have been handed over. Answers whether the reply is over. */
  progress(): boolean;
  /** The server sent `[DONE]`, or the whole reply as one document. */
  done(): void;
}

/** Part of the reply was lost on the way. */
export class Broken extends Error {}

interface Framing {
  feed(text: string): void;
  end(): void;
}

/** Reads a 2xx body. Its first character tells the framing, because servers label streams with any Content-Type. */
export async function readEvents(response: Response, jsonLines: boolean, listener: Listener): Promise<void> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let framing: Framing | undefined;
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new Broken()));
    if (done) break;
    const text = decoder.decode(value, { stream: true });
    const start = framing ? text : text.trimStart();
    if (start) framing ??= framingFor(start, response, jsonLines, listener);
    framing?.feed(start);
    if (listener.progress()) {
      // Reading on to the body's end, unawaited, frees the connection for the next step.
      reader.read().catch(() => undefined);
      return;
    }
  }
  framing?.end();
}

function framingFor(start: string, response: Response, jsonLines: boolean, listener: Listener): Framing {
  if (start.startsWith('<')) throw new Rejection(404, '');
  if (!/^[[{]/.test(start)) return serverSentEvents(response, listener);
  return jsonLines ? byLines((line) => deliver(line, listener)) : wholeDocument(listener);
}

function serverSentEvents(response: Response, listener: Listener): Framing {
  let isStream = response.headers.get('content-type')?.includes('event-stream') ?? false;
  let over = false;
  const parser = createParser({
    onEvent({ event, data }) {
      isStream = true;
      if (over) return;
      if (event === 'error') fail(errorIn(parseJson(data)) ?? parseJson(data) ?? data, 500);
      over = data.trim() === '[DONE]';
      if (over) listener.done();
      else deliver(data, listener);
    },
    onError({ field, value = '' }) {
      if (field === 'error') fail(parseJson(value) ?? value, 500);
    },
  });
  // The parser forgets a line with an unknown field, such as `error:`, unless it gets that line in one piece.
  const lines = byLines((line) => parser.feed(`${line}\n`));
  return {
    feed: lines.feed,
    end() {
      lines.end();
      // The last event often lacks its blank line.
      parser.feed('\n');
      if (!isStream) throw new Rejection(404, '');
    },
  };
}

function byLines(take: (line: string) => void): Framing {
  let unfinished = '';
  return {
    feed(text) {
      const [first = '', ...rest] = text.split('\n');
      unfinished += first;
      for (const next of rest) {
        take(unfinished);
        unfinished = next;
      }
    },
    end: () => take(unfinished),
  };
}

/** From a server that ignores `stream`, or from something that is no model server. */
function wholeDocument(listener: Listener): Framing {
  let text = '';
  return {
    feed(more) {
      text += more;
    },
    end() {
      const document = parseJson(text);
      if (document === undefined) throw new Broken();
      const error = errorIn(document);
      if (error) fail(error, 404);
      const fields = Fields.catch({}).parse(document);
      if (!Array.isArray(fields.choices)) fail(document, 404);
      listener.event(fields);
      listener.done();
    },
  };
}

/** Anything but an object is a keep-alive. */
function deliver(data: string, listener: Listener): void {
  if (!/^\s*\{/.test(data)) return;
  const event = parseJson(data) as Fields | undefined;
  if (!event) throw new Broken();
  const error = errorIn(event);
  if (error) fail(error, 500);
  listener.event(event);
}

function errorIn(event: unknown): unknown {
  const fields = (Array.isArray(event) ? event[0] : event) as Fields | null | undefined;
  return fields?.error || (fields?.object === 'error' || fields?.type === 'error' ? fields : undefined);
}

export function fail(error: unknown, otherwise: number): never {
  throw new Rejection(statusWithin(error, otherwise), error);
}

import type { PageContent } from '@/schema/document';
import { PARSER_CHANNEL, type Parsed, type RawDocument, type ToParsers } from '@/schema/parsing';
import { ToolError } from '@/schema/tool-error';
import { withParserPage } from './parser-page';

function send(message: ToParsers): void {
  const channel = new BroadcastChannel(PARSER_CHANNEL);
  channel.postMessage(message);
  channel.close();
}

function ask(document: RawDocument, signal: AbortSignal): Promise<Parsed> {
  signal.throwIfAborted();
  const id = crypto.randomUUID();
  const replies = new BroadcastChannel(id);
  const { promise, resolve, reject } = Promise.withResolvers<Parsed>();
  const abort = (): void => {
    send({ type: 'abort', id });
    reject(signal.reason);
  };

  signal.addEventListener('abort', abort);
  replies.onmessage = ({ data }) => resolve(data);
  send({ type: 'parse', id, document });
  return promise.finally(() => {
    signal.removeEventListener('abort', abort);
    replies.close();
  });
}

/** Turns a page or file into text, away from the background. Rejects with a `ToolError`, or the signal's reason. */
export async function parseDocument(document: RawDocument, signal: AbortSignal): Promise<PageContent> {
  const parsed = await withParserPage(() => ask(document, signal));
  if ('failure' in parsed) throw new ToolError(parsed.failure.code, parsed.failure.message, parsed.failure);
  return parsed.content;
}

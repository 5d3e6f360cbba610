// The model in the hidden page, made to look like a Chat Completions server.
import { DEVICE_CHANNEL, DEVICE_IDLE_MS, type FromDevice, type ToDevice } from '@/schema/device';
import type { Fault, ModelClient, SavedModel } from '@/schema/model';
import { sleep, stayAwakeFor } from './lifetime';
import { inParserPage } from './reading/parser-job';
import { withParserPage } from './reading/parser-page';

const USUAL_WINDOW = 4096;

let lingering: AbortController | undefined;

/** The page, and the model in it, would otherwise go while the user reads the answer. */
function linger(): void {
  const previous = lingering;
  lingering = new AbortController();
  const { signal } = lingering;
  stayAwakeFor(withParserPage(() => sleep(DEVICE_IDLE_MS, signal))).catch(() => undefined);
  previous?.abort();
}

function streamOf(job: ToDevice, signal: AbortSignal, onTrouble: (message: string) => void): ReadableStream {
  return new ReadableStream<string>({
    async start(stream) {
      await inParserPage(DEVICE_CHANNEL, job, signal, (reply: FromDevice) => {
        if ('trouble' in reply) onTrouble(reply.trouble);
        if (!('event' in reply)) return true;
        stream.enqueue(`data: ${JSON.stringify(reply.event)}\n\n`);
        return undefined;
      });
      stream.close();
      linger();
    },
  }).pipeThrough(new TextEncoderStream());
}

/** `clientOn` makes the usual client, which sends its requests through the given `fetch`. */
export function deviceClient(
  saved: SavedModel,
  clientOn: (fetch: (url: string, init?: RequestInit) => Promise<Response>) => ModelClient,
): ModelClient {
  const contextTokens = saved.contextTokens ?? USUAL_WINDOW;
  let fault: Fault | undefined;
  const client = clientOn(async (_url, { body, signal } = {}) => {
    if (typeof body !== 'string' || !signal) return new Response(null, { status: 404 });
    const stream = streamOf({ type: 'ask', id: crypto.randomUUID(), contextTokens, body }, signal, (message) => {
      fault = { kind: 'unknown_model', message };
    });
    return new Response(stream, { headers: { 'content-type': 'text/event-stream' } });
  });
  return {
    // A file that runs here is small. Unless its name gives its size, it counts as one of the smallest.
    facts: async () => ({ contextTokens, parameters: 0 }),
    async ask(request, options) {
      const outcome = await client.ask(request, options);
      return !outcome.ok && fault ? { ok: false, fault } : outcome;
    },
  };
}

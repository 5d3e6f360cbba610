// llama.cpp in a worker of the hidden page, with one model at a time. scripts/build/wllama.ts fits it to an extension.
import { type ChatCompletionParams, LogLevel, Wllama, WllamaError } from '@wllama/wllama';
import wasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import pLimit from 'p-limit';
import { unlessAborted } from '@/lib/abort';
import { errorText } from '@/lib/error-text';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { DEVICE_IDLE_MS, type FromDevice } from '@/schema/device';
import { canRunModels, hasGraphics } from './abilities';
import { contentOf, modelFile } from './files';

const MOST_THREADS = 8;
const LONGEST_CAUSE = 300;

const inTurn = pLimit(1);
let current: { wllama: Wllama; key: string } | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Ends the workers at once, which frees their memory and fails whatever waits for them. */
function unload(wllama = current?.wllama): void {
  void wllama?.exit();
  if (wllama === current?.wllama) current = undefined;
}

/** Half of the processors is about the number of real cores, and leaves room for the browser. */
function threads(): number {
  const processors = navigator.hardwareConcurrency;
  return Math.min(MOST_THREADS, processors, Math.max(2, Math.floor(processors / 2)));
}

async function load(key: string, content: Blob, contextTokens: number, onGraphics: boolean): Promise<Wllama> {
  unload();
  let cause = '';
  const quiet = (): void => {};
  const noteCause = (line: unknown): void => {
    cause ||= String(line);
  };
  const wllama = new Wllama({ default: wasm }, { logger: { debug: quiet, log: quiet, warn: quiet, error: noteCause } });
  wllama.setCompat(null);
  current = { wllama, key };
  try {
    await wllama.loadModel([content], {
      n_ctx: contextTokens,
      n_parallel: 1,
      n_threads: threads(),
      ...(!onGraphics && { n_gpu_layers: 0, flash_attn: false }),
      jinja: true,
      warmup: false,
      log_level: LogLevel.ERROR,
      // Thinking aloud would take minutes here.
      default_template_kwargs: { enable_thinking: false },
    });
    if (!wllama.getLoadedContextInfo().has_chat) throw new Error('It has no chat model.');
    return wllama;
  } catch (error) {
    unload(wllama);
    throw new Error(cause || errorText(error));
  }
}

async function engineFor(name: string, contextTokens: number, signal: AbortSignal): Promise<Wllama> {
  const file = await modelFile(name);
  if (!file?.ready)
    throw new Error(t('{name} is not on this device. Download it or choose its file in the set-up.', { name }));
  if (!canRunModels())
    throw new Error(t('This browser is too old to run a model. Update it, or choose another set-up.'));
  const key = JSON.stringify([file, contextTokens]);
  if (current?.key === key) return current.wllama;

  const [content, onGraphics] = await Promise.all([contentOf(name), hasGraphics()]);
  const attempt = async (onCard: boolean): Promise<Wllama> => {
    signal.throwIfAborted();
    return load(key, content, contextTokens, onCard);
  };
  // A card may have too little memory.
  return (onGraphics ? attempt(true).catch(() => attempt(false)) : attempt(false)).catch((error) => {
    const cause = clip(errorText(error), LONGEST_CAUSE);
    throw new Error(
      t(
        '{name} could not be loaded. Close other programs, lower its context size or choose another file. The engine said: "{cause}"',
        { name, cause },
      ),
    );
  });
}

async function complete(
  body: string,
  contextTokens: number,
  reply: (message: FromDevice) => void,
  signal: AbortSignal,
): Promise<void> {
  const request: ChatCompletionParams & { model: string } = JSON.parse(body);
  let wllama: Wllama;
  try {
    wllama = await engineFor(request.model, contextTokens, signal);
  } catch (error) {
    return reply({ trouble: errorText(error) });
  }
  try {
    // llama.cpp would leave them out in silence. Told so, the client puts them in the prompt.
    if (request.tools && !wllama.getChatTemplate()?.includes('tools'))
      throw new WllamaError('The chat template has no tools.', 'inference_error');
    // Without thinking aloud, a small model does best on its likeliest words.
    await wllama.createChatCompletion({
      ...request,
      temperature: 0,
      stream: true,
      onData: (event) => reply({ event }),
    });
  } catch (error) {
    const isRefusal = error instanceof WllamaError && error.type === 'inference_error';
    if (!isRefusal) unload(wllama);
    reply({ event: { error: { message: errorText(error), code: isRefusal ? 400 : 500 } } });
  }
  reply({ end: true });
}

/** Answers one request when its turn comes. Reading a prompt cannot be interrupted, so an abort ends the engine. */
export function answer(...[body, contextTokens, reply, signal]: Parameters<typeof complete>): Promise<void> {
  return inTurn(async () => {
    if (signal.aborted) return;
    clearTimeout(idleTimer);
    const end = (): void => unload();
    signal.addEventListener('abort', end);
    try {
      await unlessAborted(signal, () => complete(body, contextTokens, reply, signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      signal.removeEventListener('abort', end);
      idleTimer = setTimeout(end, DEVICE_IDLE_MS);
    }
  });
}

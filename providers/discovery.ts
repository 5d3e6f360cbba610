import { z } from 'zod';
import type { Learned } from '@/schema/model';
import { OLLAMA_WINDOW } from './formats/ollama';
import { Count, Fields, maybe, Text } from './json';
import { listedWindow } from './prices';
import type { Quirk } from './quirks';
import { besideApi, type Connection } from './target';
import { Rejection, send } from './transport';

const PROBE_MS = 2000;

const Version = z.object({ version: z.string().regex(/^\d+\.\d+/) });
const Shown = z.object({ model_info: maybe(Fields), capabilities: maybe(z.array(z.string())) });
const Props = z.object({ default_generation_settings: z.object({ n_ctx: Count }) });
const Listing = z.object({
  data: z.array(
    z.object({
      id: Text,
      context_length: Count,
      context_window: Count,
      max_context_length: Count,
      max_model_len: Count,
      max_input_tokens: Count,
    }),
  ),
});
const Loaded = z.object({
  models: z.array(
    z.object({
      key: Text,
      loaded_instances: z.array(z.object({ id: Text, config: z.object({ context_length: Count }) })),
    }),
  ),
});

type Ask = (url: string, body?: object) => Promise<unknown>;

/** What a server tells about a model before the first request. `undefined` means that it is worth asking again. */
export async function discover(
  connection: Connection,
  model: string,
  signal: AbortSignal,
): Promise<Learned | undefined> {
  const deadline = AbortSignal.timeout(PROBE_MS);
  const ask: Ask = async (url, body) => (await send(connection, url, AbortSignal.any([signal, deadline]), body)).json();
  try {
    return await inquire(connection, model, ask);
  } catch (error) {
    signal.throwIfAborted();
    // A server that is off, still starting or waiting for a better key has not said no. Custom is not pressed.
    const passing = connection.preset.id === 'custom' ? [undefined] : [undefined, 401, 503];
    const absent = error instanceof Rejection && passing.includes(error.status);
    return absent && !deadline.aborted ? undefined : {};
  }
}

async function inquire(connection: Connection, model: string, ask: Ask): Promise<Learned | undefined> {
  const { preset, dialect, root } = connection;
  if (preset.format === 'ollama') return showOllama(connection, model, ask);
  if (listedWindow(connection, model)) return {};
  if (dialect.id === 'custom' && root.endsWith('/v1')) {
    // Other servers say when a request is too long. Ollama drops messages in silence, so it must be recognised.
    Version.parse(await ask(besideApi(connection, '/api/version')));
    const shown = await showOllama(connection, model, ask).catch((): Learned => ({}));
    return { ...shown, quirks: ['ollama' satisfies Quirk, ...(shown?.quirks ?? [])] };
  }
  switch (preset.windowFrom) {
    case 'models': {
      const row = Listing.parse(await ask(`${root}/models`)).data.find(({ id }) => id === model);
      const sizes = [
        row?.context_length,
        row?.context_window,
        row?.max_context_length,
        row?.max_model_len,
        row?.max_input_tokens,
      ];
      return { contextTokens: sizes.find(Boolean) };
    }
    case 'llamacpp':
      return {
        contextTokens:
          Props.parse(await ask(besideApi(connection, '/props'))).default_generation_settings.n_ctx || undefined,
      };
    case 'lmstudio': {
      const { models } = Loaded.parse(await ask(besideApi(connection, '/api/v1/models')));
      const loaded = models.flatMap(({ key, loaded_instances }) =>
        loaded_instances.filter(({ id }) => id === model || key === model),
      );
      // The window is chosen when the model loads, which the first request brings about.
      return loaded[0] && { contextTokens: loaded[0].config.context_length };
    }
    default:
      return {};
  }
}

async function showOllama(connection: Connection, model: string, ask: Ask): Promise<Learned | undefined> {
  const shown = await ask(besideApi(connection, '/api/show'), { model }).catch((error: unknown) => {
    const notPulled = error instanceof Rejection && String(error.body).includes(model);
    if (!notPulled) throw error;
  });
  if (shown === undefined) return undefined;
  const { model_info: info = {}, capabilities } = Shown.parse(shown);
  const most = Count.parse(info[`${info['general.architecture']}.context_length`]);
  const quirks: Quirk[] = capabilities && !capabilities.includes('vision') ? ['no_images'] : [];
  return { contextTokens: Math.min(most || OLLAMA_WINDOW, OLLAMA_WINDOW), quirks };
}

import { z } from 'zod';
import { isPrivateNetwork } from '@/lib/private-network';
import type { Learned } from '@/schema/model';
import { OLLAMA_WINDOW } from './formats/ollama';
import { Count, Fields, maybe, Text } from './json';
import { listedWindow } from './prices';
import type { Quirk } from './quirks';
import { besideApi, type Connection, isProvidersOwn } from './target';
import { Rejection, send } from './transport';

/** A busy Ollama can be slow to say what it is, and the chat's own request would wait as long. */
const PROBE_MS = { nearby: 20_000, far: 4000 };

const Version = z.object({ version: z.string().regex(/^\d+\.\d+/) });
const Shown = z.object({ model_info: maybe(Fields), capabilities: maybe(z.array(z.string())) });
const Running = z.object({ models: z.array(z.object({ name: Text, context_length: Count })) });
const Props = z.object({
  default_generation_settings: z.object({ n_ctx: Count }),
  chat_template_caps: maybe(z.object({ supports_tools: maybe(z.boolean()) })),
});
const Listing = z.object({
  data: z.array(
    z.object({
      id: Text,
      context_length: Count,
      context_window: Count,
      max_context_length: Count,
      max_model_len: Count,
      max_input_tokens: Count,
      meta: maybe(z.object({ n_params: Count })),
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
  const deadline = AbortSignal.timeout(isPrivateNetwork(connection.root) ? PROBE_MS.nearby : PROBE_MS.far);
  const ask: Ask = async (url, body) => (await send(connection, url, AbortSignal.any([signal, deadline]), body)).json();
  try {
    return await inquire(connection, model, ask);
  } catch (error) {
    signal.throwIfAborted();
    // A provider's own host is no Ollama, so its silence is not worth a wait at every step.
    const mayYetTell = deadline.aborted ? !isProvidersOwn(connection) : isAbsent(error, connection);
    return mayYetTell ? undefined : {};
  }
}

/** A server that is off, still starting or waiting for a better key has not said no. Custom is not pressed. */
function isAbsent(error: unknown, { preset }: Connection): boolean {
  const passing = preset.id === 'custom' ? [undefined] : [undefined, 401, 503];
  return error instanceof Rejection && passing.includes(error.status);
}

/** Other servers say when a request is too long. Ollama drops messages in silence, so it must be recognised. */
async function isOllama(connection: Connection, ask: Ask): Promise<boolean> {
  if (isProvidersOwn(connection) || !connection.root.endsWith('/v1')) return false;
  const answer = await ask(besideApi(connection, '/api/version')).catch((error: unknown) => {
    const hasAnswered = error instanceof SyntaxError || (error instanceof Rejection && error.status !== undefined);
    if (!hasAnswered) throw error;
  });
  return Version.safeParse(answer).success;
}

async function inquire(connection: Connection, model: string, ask: Ask): Promise<Learned | undefined> {
  const { preset, root } = connection;
  if (preset.format === 'ollama') return showOllama(connection, model, ask);
  if (await isOllama(connection, ask)) {
    const shown = await showOllama(connection, model, ask).catch((): Learned => ({}));
    return { ...shown, quirks: ['ollama' satisfies Quirk, ...(shown?.quirks ?? [])] };
  }
  if (listedWindow(connection, model)) return {};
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
    case 'llamacpp': {
      const props = Props.parse(await ask(besideApi(connection, '/props')));
      const listing = Listing.safeParse(await ask(`${root}/models`).catch(() => undefined)).data?.data ?? [];
      return {
        contextTokens: props.default_generation_settings.n_ctx || undefined,
        ...(props.chat_template_caps?.supports_tools === false && { quirks: ['tools_in_prompt' satisfies Quirk] }),
        // With one model it answers to any name.
        parameters: (listing.length === 1 ? listing[0] : listing.find(({ id }) => id === model))?.meta?.n_params,
      };
    }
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
  const mayBeLarger = (most ?? 0) > OLLAMA_WINDOW && ['ollama', 'custom'].includes(connection.preset.id);
  const own = mayBeLarger ? await ollamasOwnWindow(connection, model, ask).catch(() => 0) : 0;
  return {
    contextTokens: Math.max(own, Math.min(most || OLLAMA_WINDOW, OLLAMA_WINDOW)),
    parameters: Count.parse(info['general.parameter_count']),
    quirks,
  };
}

/** Ollama picks a window by the machine's memory or the user's setting, and tells it only of a model that is loaded. */
async function ollamasOwnWindow(connection: Connection, model: string, ask: Ask): Promise<number> {
  async function loaded(): Promise<{ context_length?: number } | undefined> {
    const { models } = Running.parse(await ask(besideApi(connection, '/api/ps')));
    return models.find(({ name }) => name === model || name === `${model}:latest`);
  }
  const running = (await loaded()) ?? (await ask(besideApi(connection, '/api/generate'), { model }).then(loaded));
  return running?.context_length ?? 0;
}

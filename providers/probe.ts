import { z } from 'zod';
import { t } from '@/lib/words';
import type { Learned, LocalServer, ModelRequest, ModelTest, SavedModel } from '@/schema/model';
import { nameOf } from './advice';
import { type ClientOptions, createModelClient } from './client';
import { faultOf } from './faults';
import { addressesOf, PRESETS } from './presets';
import type { Quirk } from './quirks';
import { type Access, type Connection, connectionTo, type Fetch } from './target';
import { Rejection, send } from './transport';

const LIST_MS = 10_000;
const FIND_MS = 2000;
/** A local model may have to load first. */
const TEST_MS = 180_000;

const Rows = z.array(z.object({ id: z.string() }));
/** Ollama lists `null` while it has no models, and Together a bare array. */
const Listing = z.union([Rows, z.object({ data: Rows.nullable() }).transform(({ data }) => data ?? [])]);
const NOT_FOR_CHAT = /embed|rerank|whisper|dall-e|moderation|transcribe|\b(tts|sora|veo|imagen|gpt-image)\b/i;

const TRIAL: ModelRequest = {
  system: 'Use the tools to answer.',
  messages: [{ role: 'user', text: 'What is the weather in Paris? Call get_weather.' }],
  tools: [
    {
      name: 'get_weather',
      description: 'Get the current weather in a city.',
      parameters: {
        type: 'object',
        properties: { city: { type: 'string' } },
        required: ['city'],
        additionalProperties: false,
      },
    },
  ],
};

/** The server's chat models. Rejects with a message fit to show. */
export async function listModels(
  options: Access & { server: Pick<SavedModel, 'provider' | 'baseUrl'> },
): Promise<string[]> {
  const connection = connectionTo(options.server, options);
  if (connection.dialect.id === 'azure') {
    throw new Error(t('Azure does not list your deployments. Type the name of one as the model.'));
  }
  try {
    return await modelsAt(connection, LIST_MS);
  } catch (error) {
    const fault = error instanceof Rejection ? faultOf(error, connection) : undefined;
    if (fault && !['wrong_address', 'unknown_model', 'refused'].includes(fault.kind)) throw new Error(fault.message);
    throw new Error(
      t("{address} does not list its models. Check the base URL, or type the model's name.", {
        address: connection.root,
      }),
    );
  }
}

async function modelsAt(connection: Connection, timeoutMs: number): Promise<string[]> {
  // Anthropic gives twenty models to a page unless asked for more.
  const query = connection.preset.format === 'messages' ? '?limit=1000' : '';
  const response = await send(connection, `${connection.root}/models${query}`, AbortSignal.timeout(timeoutMs));
  const ids = Listing.parse(await response.json())
    .map(({ id }) => (connection.dialect.id === 'gemini' ? id.replace(/^models\//, '') : id))
    .filter((id) => !NOT_FOR_CHAT.test(id));
  return [...new Set(ids)];
}

/** Asks for a real tool call. It starts from nothing learned, so it also notices a server that has changed. */
export async function testModel(options: ClientOptions): Promise<ModelTest> {
  const { model } = options.saved;
  let learned: Learned = {};
  const client = createModelClient({
    ...options,
    saved: { ...options.saved, learned },
    async learn(lessons) {
      learned = lessons;
    },
  });
  const signal = AbortSignal.timeout(TEST_MS);
  const outcome = await client.ask(TRIAL, { signal, onDraft() {} }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!outcome) {
    const provider = nameOf(connectionTo(options.saved, options));
    return {
      verdict: 'failed',
      kind: 'interrupted',
      message: t('{provider} did not answer in three minutes. Try again, or choose a smaller model.', { provider }),
    };
  }
  if (!outcome.ok) return { verdict: 'failed', kind: outcome.fault.kind, message: outcome.fault.message };

  await options.learn(learned);
  if (learned.quirks?.includes('no_tools' satisfies Quirk)) {
    return {
      verdict: 'no_tools',
      message: t('{model} cannot use tools on this server. It can still chat, and slash commands work.', { model }),
    };
  }
  return outcome.reply.calls.length > 0
    ? { verdict: 'works', message: t('{model} works: it answered and called a tool.', { model }) }
    : {
        verdict: 'no_tools',
        message: t(
          '{model} answered, but did not call the tool it was asked to. It can chat; for tools, choose another model.',
          { model },
        ),
      };
}

/** Tries the local presets' own addresses, with no key. */
export async function findLocalServers(fetch: Fetch): Promise<LocalServer[]> {
  const servers = PRESETS.filter((preset) => preset.local).flatMap((preset) =>
    addressesOf(preset).map((baseUrl) => ({ provider: preset.id, baseUrl })),
  );
  const results = await Promise.allSettled(
    servers.map(async (server) => ({
      ...server,
      models: await modelsAt(connectionTo(server, { key: '', fetch, extensionOrigin: '' }), FIND_MS),
    })),
  );
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

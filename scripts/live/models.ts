import { normaliseBaseUrl } from '@/providers/address';
import { createModelClient } from '@/providers/client';
import { PRESETS } from '@/providers/presets';
import type { Fetch } from '@/providers/target';
import type { Message, ModelClient, ModelReply } from '@/schema/model';
import type { Environment, Trial } from './trial';

const PATIENCE_MS = 180_000;
/** No model could guess it, so an answer that has it came from the tool's result. */
const STOCK = '731';
const TOOL = {
  name: 'count_stock',
  description: 'How many of a product are in stock.',
  parameters: {
    type: 'object',
    properties: { product: { type: 'string' } },
    required: ['product'],
    additionalProperties: false,
  },
};

async function callAndAnswer(client: ModelClient): Promise<string> {
  const messages: Message[] = [{ role: 'user', text: 'How many lamps are in stock? Answer in digits.' }];
  async function ask(): Promise<ModelReply> {
    const request = { system: 'Use the tools to answer.', tools: [TOOL], messages };
    const outcome = await client.ask(request, { signal: AbortSignal.timeout(PATIENCE_MS), onDraft() {} });
    if (!outcome.ok) throw new Error(outcome.fault.message);
    return outcome.reply;
  }

  const reply = await ask();
  if (!reply.calls.some(({ name }) => name === TOOL.name)) throw new Error(`It called no tool: ${reply.text}`);
  messages.push(
    { role: 'assistant', ...reply },
    ...reply.calls.map(({ id, name }) => ({
      role: 'tool' as const,
      callId: id,
      name,
      ok: true,
      content: `{"count":${STOCK}}`,
    })),
  );
  const { text } = await ask();
  if (!text.includes(STOCK)) throw new Error(`Its answer lacks the tool's result: ${text}`);
  return text;
}

export const modelTrials = (environment: Environment, fetch: Fetch): Trial[] =>
  PRESETS.map(({ id, name, needsKey, baseUrl: usual }) => {
    const prefix = `SIDEHAND_${id.toUpperCase()}_`;
    const needed = ['MODEL', ...(needsKey ? ['KEY'] : []), ...(usual ? [] : ['URL'])].map((part) => prefix + part);
    const missing = needed.filter((variable) => !environment[variable]);
    if (missing.length > 0) return { name, needs: missing.join(', ') };
    const [model = '', key = '', url = ''] = ['MODEL', 'KEY', 'URL'].map((part) => environment[prefix + part]);
    return {
      name,
      async attempt() {
        const address = normaliseBaseUrl(url, id);
        if (!address.ok) throw new Error(address.message);
        const saved = { id, provider: id, baseUrl: address.baseUrl, model };
        return callAndAnswer(createModelClient({ saved, key, fetch, extensionOrigin: '', async learn() {} }));
      },
    };
  });

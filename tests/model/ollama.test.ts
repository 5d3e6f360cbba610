import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';
import { startOllama } from './ollama';

const MINUTE = 60_000;

const FORMATS = [
  // Any preset for a Chat Completions server will do but Custom, which recognises Ollama and changes format.
  { format: 'Chat Completions', provider: 'vLLM', path: '/v1/chat/completions', key: '' },
  { format: 'Responses', provider: 'OpenAI', path: '/v1/responses', key: 'sk-unused' },
  { format: 'Messages', provider: 'Anthropic', path: '/v1/messages', key: 'sk-ant-unused' },
  // Last, because their larger window makes Ollama load the model again.
  { format: "Ollama's own", provider: 'Ollama', path: '/api/chat', key: '' },
  { format: "Ollama's own, found by Custom", provider: 'Custom', path: '/api/chat', key: '' },
];

let ollama: Awaited<ReturnType<typeof startOllama>>;

beforeAll(async () => {
  ollama = await startOllama();
  console.log(`Model: ${ollama.description}`);
  return ollama.stop;
}, 30 * MINUTE);

test("this Ollama refuses an extension's origin, as it does by default", async () => {
  const response = await fetch(`${ollama.url}/api/chat`, { method: 'POST', headers: { origin: 'moz-extension://a' } });
  expect(response.status).toBe(403);
});

describe.each(chosenBrowsers())('a real model in %s', (browser) => {
  let app: App;
  beforeAll(async () => {
    app = new App(browser, [ollama.port]);
    await app.start();
  });
  beforeEach(() => app.reset());
  afterAll(() => app.stop());

  test.for(FORMATS)('calls a tool and answers from its result: $format', { timeout: 6 * MINUTE }, async (row) => {
    await app.setUpModel({ provider: row.provider, baseUrl: `${ollama.url}/v1`, key: row.key, model: ollama.model });
    const before = ollama.posts().length;
    const panel = await app.openPanel();
    await panel.ask('What is 417 times 23?', 5 * MINUTE);

    const entries = await app.entries();
    const replies = entries.filter((entry) => entry.type === 'assistant');
    const results = entries.filter((entry) => entry.type === 'result');
    const said = replies.map(({ text, calls }) => text + calls.map((call) => `${call.name}(${call.arguments})`).join());
    const posts = () => ollama.posts().slice(before);
    console.log(`${browser}, ${row.format}: ${said.join(' → ')}\n  Ollama logged: ${posts().join(', ')}`);

    expect(results, await panel.transcript()).toMatchObject([{ envelope: { ok: true, result: { value: '9591' } } }]);
    expect(replies.at(-1)?.text).toMatch(/9,?591/);
    await panel.waitForText(/9,?591/);
    await expect.poll(() => posts().filter((post) => post === `200 ${row.path}`)).toHaveLength(2);
  });
});

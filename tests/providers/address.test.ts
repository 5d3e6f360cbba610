import { expect, test } from 'vitest';
import { normaliseBaseUrl, normaliseKey } from '@/providers/address';
import { addressesOf, PRESETS } from '@/providers/presets';
import { mockServer, modelAt, says } from './support';

const GEMINI = 'https://generativelanguage.googleapis.com/v1beta/openai';

test.each([
  ['example.com', 'custom', 'https://example.com/v1'],
  ['example.com:8443/', 'custom', 'https://example.com:8443/v1'],
  [' "https://example.com/v1/"\u200b\n', 'custom', 'https://example.com/v1'],
  ['HTTPS://Example.com//v1/chat/completions/?key=1#x', 'custom', 'https://example.com/v1'],
  ['https://example.com/v1/v1', 'custom', 'https://example.com/v1'],
  ['https://example.com/v1beta/openai/', 'custom', 'https://example.com/v1beta/openai'],
  ['http：//127.0.0.1：8080', 'custom', 'http://127.0.0.1:8080/v1'],
  ['localhost:1234', 'custom', 'http://localhost:1234/v1'],
  ['[::1]:8000', 'custom', 'http://[::1]:8000/v1'],
  ['[2606:4700::1]:8000', 'custom', 'https://[2606:4700::1]:8000/v1'],
  ['100.64.0.7:8000', 'custom', 'http://100.64.0.7:8000/v1'],
  ['10.example.com', 'custom', 'https://10.example.com/v1'],
  ['0.0.0.0:8000', 'vllm', 'http://127.0.0.1:8000/v1'],
  ['192.168.1.5', 'ollama', 'http://192.168.1.5:11434/v1'],
  ['http://localhost:11434/api/chat', 'custom', 'http://localhost:11434/v1'],
  ['generativelanguage.googleapis.com', 'custom', GEMINI],
  ['https://generativelanguage.googleapis.com/v1beta/', 'gemini', GEMINI],
  ['http://api.anthropic.com/v1/messages', 'anthropic', 'https://api.anthropic.com/v1'],
  ['api.groq.com', 'groq', 'https://api.groq.com/openai/v1'],
  [
    'https://x.openai.azure.com/openai/deployments/d/chat/completions?api-version=1',
    'azure',
    'https://x.openai.azure.com/openai/v1',
  ],
  ['', 'openai', 'https://api.openai.com/v1'],
])('%j for %s becomes %s, and stays so', (typed, provider, baseUrl) => {
  expect(normaliseBaseUrl(typed, provider)).toEqual({ ok: true, baseUrl });
  expect(normaliseBaseUrl(baseUrl, provider)).toEqual({ ok: true, baseUrl });
});

test("every preset's own addresses are left alone", () => {
  for (const preset of PRESETS) {
    for (const baseUrl of addressesOf(preset))
      expect(normaliseBaseUrl(baseUrl, preset.id)).toEqual({ ok: true, baseUrl });
  }
});

test('a server that answers at its root is reached there, even after saving twice', async () => {
  const server = await mockServer(() => says('Hi'));
  const { baseUrl } = normaliseBaseUrl(normaliseBaseUrl('llm.test/chat/completions', 'custom').baseUrl, 'custom');
  await modelAt(server, { baseUrl }).ask();
  expect(server.requests.map(({ path }) => path)).toEqual(['/chat/completions']);
});

test.each([
  '',
  'my server',
  'ftp://example.com',
  'javascript:alert(1)',
  'https://',
  'http//example.com',
  'https://me:secret@example.com',
  'sk-abc123',
])('%j is refused as an address', (typed) =>
  expect(normaliseBaseUrl(typed, 'custom')).toEqual({ ok: false, message: expect.stringMatching(/address/) }),
);

test.each([
  ' sk-a1_B.c= \n',
  '"sk-a1_B.c="',
  '“sk-a1_B.c=”',
  'Bearer sk-a1_B.c=',
  'Authorization: Bearer sk-a1_B.c=',
  'export OPENAI_API_KEY="sk-a1_B.c="',
  '\ufeffsk-a1\u200b_B.c=\u00a0',
  'sk-a1\r\n_B.c=',
])('the key in %j is found', (typed) => expect(normaliseKey(typed)).toEqual({ ok: true, key: 'sk-a1_B.c=' }));

test.each([
  ['sk-аbc', '"а"'],
  ['my key', 'a space'],
  ['sk-ab…yz', 'shortened'],
])('the key %j is refused for its cause', (typed, cause) => {
  expect(normaliseKey(typed)).toEqual({ ok: false, message: expect.stringContaining(cause) });
});

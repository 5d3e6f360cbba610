import { onTestFinished } from 'vitest';
import { createModelClient } from '@/providers/client';
import { serve } from '@/tests/support/serve';

export const KEY = 'sk-test-0123456789abcdef';
const ORIGIN = 'chrome-extension://abcdefghijklmnop';

export const TOOLS = [
  {
    name: 'weather',
    description: 'Weather in a city.',
    parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
  },
  { name: 'tabs', description: 'Open tabs.', parameters: { type: 'object', properties: {} } },
];
export const user = (text, images?) => ({ role: 'user', text, images });
export const assistant = ({ text, reasoning, calls, replay }) =>
  // Through JSON, as a reply that was stored and read after a restart.
  JSON.parse(JSON.stringify({ role: 'assistant', text, reasoning, calls, replay }));
export const result = (call, ok = true) => ({
  role: 'tool',
  callId: call.id,
  name: call.name,
  ok,
  content: '{"ok":true}',
});
export const answered = (reply) => [assistant(reply), ...reply.calls.map((call) => result(call))];

export const data = (event) => `data: ${JSON.stringify(event)}\n\n`;
export const raw = (text) => `${text}\n\n`;
export const delta = (fields) => data({ choices: [{ index: 0, delta: fields, finish_reason: null }] });
export const finish = (reason) => data({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
export const DONE = raw('data: [DONE]');
export const says = (content) => delta({ content }) + finish('stop') + DONE;
export const stream = (body) => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
export const http = (status, body, headers?) =>
  new Response(typeof body === 'string' ? body : JSON.stringify(body), { status, headers });

/** A server on loopback that stands in for every host. `answer` gets each request for a reply; `routes` the rest. */
export async function mockServer(answer, routes = {}) {
  const requests = [];
  const posts = [];
  const server = await serve(async (request) => {
    const text = await request.text();
    const { pathname: path } = new URL(request.url);
    const seen = {
      method: request.method,
      path,
      headers: Object.fromEntries(request.headers),
      text,
      body: text && JSON.parse(text),
    };
    requests.push(seen);
    if (routes[path]) return routes[path](seen);
    if (request.method === 'GET' || path === '/api/show') return http(404, '404 page not found');
    posts.push(seen);
    const reply = await answer(seen, posts.length - 1);
    return typeof reply === 'string' ? stream(reply) : reply;
  });
  onTestFinished(server.close);
  const toLoopback = (url, init) => fetch(url.replace(/^https?:\/\/[^/]+/, server.url), init);
  return { ...server, requests, posts, fetch: toLoopback };
}

/** A saved model that keeps what it learns. As in the loop, each step makes a new client. */
export function modelAt(server, settings = {}, extra = {}) {
  const saved = { id: 'm', provider: 'custom', baseUrl: 'https://llm.test/v1', model: 'm-1', ...settings };
  const options = {
    saved,
    key: KEY,
    fetch: server.fetch,
    extensionOrigin: ORIGIN,
    async learn(learned) {
      saved.learned = learned;
    },
    ...extra,
  };
  return {
    saved,
    options,
    facts: () => createModelClient(options).facts(new AbortController().signal),
    ask: (messages = [user('Hi')], { tools = TOOLS, signal = new AbortController().signal, onDraft = () => {} } = {}) =>
      createModelClient(options).ask({ system: 'Be brief.', messages, tools }, { signal, onDraft }),
  };
}

/** Hands on a real response in pieces of the given sizes. Sockets join small writes, so the server cannot do this. */
export function inPieces(fetchFrom, sizes) {
  return async (url, init) => {
    const response = await fetchFrom(url, init);
    const bytes = new Uint8Array(await response.arrayBuffer());
    let at = 0;
    let turn = 0;
    const body = new ReadableStream({
      pull(controller) {
        if (at >= bytes.length) return controller.close();
        const size = sizes[turn++ % sizes.length];
        controller.enqueue(bytes.slice(at, at + size));
        at += size;
      },
    });
    return new Response(body, response);
  };
}

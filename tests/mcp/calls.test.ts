import { expect, test } from 'vitest';
import { disconnect } from '@/background/connections/mcp-lists';
import { addServer, removeServer, serverWith } from '@/background/connections/mcp-setup';
import { bindMcp } from '@/background/connections/mcp-tools';
import type { PageDocument } from '@/schema/reading/document';
import { storedDocument } from '@/storage/chats/chats';
import { keptFiles } from '@/storage/connections/mcp-queries';
import { db } from '@/storage/database';
import { everything, invoices, listing, MARCH } from '@/tests/support/mcp-servers';
import { calls, says, together } from '@/tests/support/scripted-model';
import type { Handler } from '@/tests/support/serve';
import { delegate } from '@/tools/delegate';
import { chat, hosted } from './support';

const SEARCH = 'invoices__searchInvoices';

test.each(['2026-07-28', '2025-11-25', '2025-06-18', '2025-03-26'])(
  'on revision %s a valid call arrives exactly as the model wrote it, and an invalid one never leaves',
  async (revision) => {
    const server = invoices({ revision });
    const valid = { ...MARCH, customer: 'Müller & Söhne ' };
    const app = await chat({
      script: [
        together(
          calls(SEARCH, { ...MARCH, endDate: undefined }),
          calls(SEARCH, { ...MARCH, status: 'late' }),
          calls(SEARCH, valid),
        ),
        says('One.'),
      ],
    });
    await app.add(server.handler);
    await app.send('Paid in March?');
    expect(server.calls()).toEqual([]);
    await app.answer('once');

    expect(server.calls()).toEqual([valid]);
    expect(server.messages.at(-1)?.headers.get('mcp-protocol-version')).toBe(revision);
    expect(app.results()).toMatchObject([
      { error: { code: 'invalid_arguments', issues: [{ path: '/endDate', keyword: 'required' }] } },
      { error: { code: 'invalid_arguments', issues: [{ path: '/status', keyword: 'enum' }] } },
      { ok: true },
    ]);
    expect(app.results()[2].result).toEqual({ data: { invoices: [{ number: 'A-17', total: 120 }] } });
    expect((await app.ofType('result')).at(-1)?.exchanges).toMatchObject([
      { status: 200, body: expect.stringContaining('Müller'), reply: expect.stringContaining('A-17') },
    ]);
  },
);

test("strict mode's null for an argument that is left out is dropped, and a quoted number is unquoted", async () => {
  const server = invoices();
  const app = await chat({ script: [calls(SEARCH, { ...MARCH, customer: null, limit: '5' }), says('One.')] });
  await app.add(server.handler);
  await app.send('Paid in March?');
  await app.answer('once');
  expect(server.calls()).toEqual([{ ...MARCH, limit: 5 }]);
});

test('an id with too many digits for a number is rounded in neither direction', async () => {
  const server = listing([{ name: 'find' }]);
  const text = '{"id":1234567890123456789}';
  server.state.reply = () => ({ structuredContent: JSON.parse(text), content: [{ type: 'text', text }] });
  const exact = '{"micros":1700000000000001,"kg":5970000000000000000000000}';
  const app = await chat({
    script: [together(calls('depot__find', text), calls('depot__find', exact)), says('Found.')],
  });
  await app.add(server.handler);
  await app.send('Find it');
  await app.answer('once');
  expect(server.calls()).toEqual([JSON.parse(exact)]);
  expect(app.results()).toMatchObject([{ error: { code: 'invalid_arguments' } }, { result: { text } }]);
});

test("the reference server's text, data, pictures, links and resources all come through", async () => {
  const use = (name: string, args = {}) => calls(`everything__${name}`, args);
  const app = await chat({
    script: [
      together(
        use('get-sum', { a: 2, b: 3 }),
        use('get-structured-content', { location: 'Chicago' }),
        use('get-tiny-image'),
        use('get-resource-links', { count: 1 }),
        use('get-resource-reference', { resourceType: 'Blob', resourceId: 2 }),
      ),
      says('Done.'),
    ],
  });
  const { leftOut } = await app.add(everything().handler);
  await app.send('Try them');
  await app.answer('once');

  const [sum, weather, image, links, blob] = app.results().map(({ result }) => result);
  expect(sum).toEqual({ text: 'The sum of 2 and 3 is 5.' });
  expect(weather).toEqual({ data: expect.objectContaining({ humidity: expect.any(Number) }) });
  expect(image.text).toContain('[image.png (image/png) is shown to the user.');
  expect(image.text.length).toBeLessThan(300);
  expect(links.text).toMatch(/\[Link\] .*demo:\/\//);
  expect(blob.text).toContain('This is a base64 blob');
  const picture = (await app.ofType('result')).find(({ envelope }) => envelope.name.endsWith('image'));
  expect(await keptFiles(picture?.envelope.toolCallId ?? '')).toMatchObject([
    { data: expect.stringMatching(/^iVBOR/) },
  ]);
  expect(leftOut).toMatchObject([{ name: 'simulate-research-query' }]);
});

test('a failure is told to the model, and a result that misses its schema is withheld', async () => {
  const outputSchema = { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] };
  const server = listing(['fails', 'lies', 'omits', 'throws'].map((name) => ({ name, outputSchema })));
  server.state.reply = (name) => {
    if (name === 'throws') throw new Error('No such ledger');
    if (name === 'fails') return { isError: true, content: [{ type: 'text', text: 'The period is closed' }] };
    return { content: [], structuredContent: name === 'lies' ? { total: 'lots' } : undefined };
  };
  const app = await chat({
    script: [together(...['fails', 'lies', 'omits', 'throws'].map((name) => calls(`depot__${name}`))), says('No.')],
  });
  await app.add(server.handler);
  await app.send('Go');
  await app.answer('once');
  expect(app.results().map(({ error }) => error)).toMatchObject([
    { code: 'outcome_unknown', message: expect.stringContaining('The period is closed') },
    { code: 'outcome_unknown', issues: [{ path: '/total', keyword: 'type' }] },
    { code: 'outcome_unknown' },
    { code: 'outcome_unknown', message: expect.stringContaining('No such ledger') },
  ]);
});

/** Answers a call in JSON of its own, which the server's SDK would have put right or refused. */
const answering = (server: { handler: Handler }, reply: object) => async (request: Request) => {
  const { method, id } = request.method === 'POST' ? await request.clone().json() : request;
  return method === 'tools/call' ? Response.json({ jsonrpc: '2.0', id, ...reply }) : server.handler(request);
};

const DATED = { at: '2026-03-01T10:00:00.123456', link: '' };
test.each([
  ["Python's time without a zone, and an empty address", { content: [], structuredContent: DATED }],
  [
    'null for each unused field',
    { content: [{ type: 'text', text: '', resource: null, uri: null }], structuredContent: DATED },
  ],
])('a result with %s comes through', async (_, result) => {
  const at = { anyOf: [{ type: 'string', format: 'date-time' }, { type: 'null' }] };
  const outputSchema = { type: 'object', properties: { at, link: { type: 'string', format: 'uri' } } };
  const app = await chat({ script: [calls('depot__order'), says('Done.')] });
  await app.add(
    answering(listing([{ name: 'order', outputSchema }]), { result: { resultType: 'complete', ...result } }),
  );
  await app.send('Order');
  await app.answer('once');
  expect(app.results()).toEqual([{ ok: true, result: { data: DATED } }]);
});

test("a 2025 server's result with Go's null for an empty list comes through", async () => {
  const result = { content: null, structuredContent: { invoices: [] } };
  const app = await chat({ script: [calls(SEARCH, MARCH), says('None.')] });
  await app.add(answering(invoices({ revision: '2025-06-18' }), { result }));
  await app.send('Paid in March?');
  await app.answer('once');
  expect(app.results()).toEqual([{ ok: true, result: { data: { invoices: [] } } }]);
});

const failing = (code: number) => ({ error: { code, message: 'The ledger is down' } });

test.each([
  ['an internal error', failing(-32603)],
  ["a gateway's timeout", failing(-32001)],
  ['"invalid params", which is also said of a result', failing(-32602)],
  ["an error of the server's own", failing(7)],
  [
    "the tool's own error",
    { result: { resultType: 'complete', isError: true, content: [{ type: 'text', text: 'The ledger is down' }] } },
  ],
])('after %s, an always-allowed tool is repeated only after a card', async (_, reply) => {
  const app = await chat({ script: [calls('depot__pay', { sum: 5 }), calls('depot__pay', { sum: '5.00' })] });
  await app.add(answering(listing([{ name: 'pay' }]), reply));
  await app.send('Pay');
  await app.answer('always');
  expect([await app.outcomes(), await app.reasons()]).toEqual([['outcome_unknown'], ['repeat']]);
  expect(app.results()[0].error.message).toContain('The ledger is down');
});

test('a call that the server refuses unread may be tried again without a card', async () => {
  const app = await chat({ script: [calls('depot__pay'), calls('depot__pay'), says('No.')] });
  await app.add(answering(listing([{ name: 'pay' }]), failing(-32600)));
  await app.send('Pay');
  await app.answer('always');
  expect(await app.outcomes()).toEqual(['tool_error', 'tool_error']);
});

test('a call that gets a 400 in a living session is not sent again', async () => {
  const server = invoices({ revision: '2025-11-25' });
  let arrived = 0;
  const app = await chat({ script: [calls(SEARCH, MARCH), says('Check.')] });
  await app.add(async (request) =>
    (await request.clone().text()).includes('tools/call') && ++arrived
      ? new Response('The ledger is down', { status: 400 })
      : server.handler(request),
  );
  await app.send('Paid in March?');
  await app.answer('once');
  expect([await app.outcomes(), arrived]).toEqual([['outcome_unknown'], 1]);
});

test('the chat reads on in a long result that its sub-agent got', async () => {
  const server = listing([{ name: 'stock' }]);
  server.state.reply = () => ({ content: [{ type: 'text', text: 'A row of stock.\n'.repeat(5000) }] });
  const app = await chat({
    tools: [delegate],
    script: [
      calls('delegate', { task: 'Stock?' }),
      calls('depot__stock'),
      ({ results }) => says(/attachment:\w+/.exec(results[0].result.note)?.[0] ?? ''),
      ({ results }) => calls('read_page', { url: results[0].result.answer }),
      says('Read.'),
    ],
  });
  await app.add(server.handler);
  await app.send('Stock?');
  await app.answer('once');
  expect(await app.outcomes()).toEqual(['ok', 'ok', 'ok']);
});

test('a long result is stored whole, and its parts together hold every row once', async () => {
  const rows = Array.from({ length: 1500 }, (_, id) => ({ id, item: { name: `row-${id};` } }));
  const server = listing([{ name: 'stock' }]);
  server.state.reply = () => ({ content: [], structuredContent: { rows } });
  const app = await chat({
    script: [
      calls('depot__stock'),
      ({ results: [{ result }] }) => {
        const url = /"(attachment:\w+)"/.exec(result.note)?.[1];
        return together(
          ...Array.from({ length: result.parts - 1 }, (_, index) => calls('read_page', { url, part: index + 2 })),
        );
      },
      says('Read.'),
    ],
    bind: (permit) => ({
      mcp: bindMcp(permit),
      pages: {
        tabs: async () => [],
        read: () => storedDocument(permit.reach.storedId ?? '') as Promise<PageDocument>,
      },
    }),
    model: { contextTokens: 200_000 },
  });
  await app.add(server.handler);
  await app.send('Stock?');
  await app.answer('once');

  const texts = (await app.ofType('result')).map(({ envelope }) =>
    envelope.ok ? (envelope.result as { text: string }).text : '',
  );
  expect(texts.length).toBeGreaterThan(1);
  expect(
    texts
      .join('')
      .match(/row-\d+;/g)
      ?.sort(),
  ).toEqual(rows.map(({ item }) => item.name).sort());
  expect(server.calls()).toHaveLength(1);
});

const stream = (body: BodyInit) => new Response(body, { headers: { 'content-type': 'text/event-stream' } });

test.each([
  ['ends without an answer', () => stream(': working\n\n'), 'outcome_unknown'],
  ['is a 502', () => new Response('Bad gateway', { status: 502 }), 'outcome_unknown'],
  ['is a 408', () => new Response('Timed out', { status: 408 }), 'outcome_unknown'],
  ['is a 403', () => new Response('No', { status: 403 }), 'tool_error'],
  ['is a 429', () => new Response('Slow down', { status: 429 }), 'rate_limited'],
  ['is too large', () => stream(`: ${'x'.repeat(2 ** 16)}\n`.repeat(257)), 'outcome_unknown'],
  ['is a redirect', () => new Response(null, { status: 307, headers: { location: '/elsewhere' } }), 'outcome_unknown'],
])('a call whose reply %s is not sent again', async (_, reply, code) => {
  const server = listing([{ name: 'order' }]);
  let arrived = 0;
  const app = await chat({ script: [calls('depot__order'), says('Check.')] });
  await app.add((request) =>
    request.headers.get('mcp-method') === 'tools/call' && ++arrived ? reply() : server.handler(request),
  );
  await app.send('Order');
  await app.answer('once');
  expect([await app.outcomes(), arrived]).toEqual([[code], 1]);
});

test('a 2025 session outlives the worker, is opened anew once the server loses it, and ends with its removal', async () => {
  const server = invoices({ revision: '2025-11-25' });
  const app = await chat({ script: [calls(SEARCH, MARCH), says('One.'), calls(SEARCH, MARCH), says('One.')] });
  let farewells = 0;
  const added = await app.add((request) =>
    request.method === 'DELETE' && ++farewells === 1 ? new Response(null, { status: 405 }) : server.handler(request),
  );
  const count = (method: string) => server.messages.filter((message) => message.method === method).length;
  await app.send('Paid in March?');

  // What a new worker finds: the stored session, and no client.
  const keys = await db.keys.toArray();
  await disconnect(added);
  await expect.poll(() => farewells).toBe(1);
  await db.keys.bulkPut(keys);
  await app.answer('always');
  const ids = server.messages.filter(({ method }) => method.startsWith('tools/')).map(({ id }) => id);
  expect([count('initialize'), new Set(ids).size]).toEqual([1, ids.length]);

  server.sessions.clear();
  await app.send('Again');
  expect([count('initialize'), await app.outcomes()]).toEqual([2, ['ok', 'ok']]);

  await removeServer(await serverWith(added.id));
  await expect.poll(() => server.sessions.size).toBe(0);
  expect([await db.rules.count(), await db.keys.count()]).toEqual([0, 1]);
});

test('a server that has fallen silent holds up no chat that does not use it', async () => {
  const server = listing([{ name: 'order' }], { ttlMs: 1 });
  let unanswered: number | undefined;
  const app = await chat({ script: [calls('echo', { text: 'hi' }), says('Hi.')] });
  await app.add((request) =>
    unanswered !== undefined && ++unanswered ? new Promise(() => {}) : server.handler(request),
  );
  unanswered = 0;
  await app.send('Hello');
  expect(await app.ending()).toMatchObject({ type: 'end' });
  expect(app.model.requests[0].raw).toContain('depot__order');
  await expect.poll(() => unanswered).toBe(1);
});

test('a large server adds one line to a request, and the last tool of its last page is reached by delegating', async () => {
  const server = listing(Array.from({ length: 45 }, (_, index) => ({ name: `pallets.move_${index}` })));
  const app = await chat({
    tools: [delegate],
    script: [
      calls('delegate', { agent: 'depot', task: 'Move 44' }),
      calls('depot__pallets_move_44'),
      says('Moved.'),
      says('It is moved.'),
    ],
  });
  await addServer(await hosted(server.handler));
  await app.send('Move pallet 44');
  await app.answer('once');

  const [main, specialist] = app.model.requests;
  expect(main.raw).not.toContain('depot__');
  expect(main.raw).toMatch(/\\ndepot: the 45 tools of [\d.:]+ pallets move"/);
  expect(specialist.tools?.filter((tool) => tool.function.name.startsWith('depot__'))).toHaveLength(45);
  expect(server.messages.findLast(({ method }) => method === 'tools/call')?.params?.name).toBe('pallets.move_44');
  expect(app.results()).toMatchObject([{ result: { answer: 'Moved.' } }]);
});

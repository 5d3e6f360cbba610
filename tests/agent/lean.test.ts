// Lean mode with a scripted model. What a real one makes of it is for the regression set.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { leannessOf } from '@/agent/lean/mode';
import { inspectRequest } from '@/background/inspected-run';
import type { SavedModel } from '@/schema/model';
import { db } from '@/storage/database';
import { calls, fails, type ModelRequest, type Step, says } from '@/tests/support/scripted-model';
import { attach } from '@/tests/tables/support';
import { TOOLS } from '@/tools/index';
import { leanDoubt } from '@/ui/panel/derive/lean-doubt';
import { CHAT, harness, MAIN, testTool } from './harness';

const SHOP = 'https://shop.test';
const FILLER = Array.from({ length: 300 }, (_, at) => `Paragraph ${at} praises our long tradition of fine work.`);
const PAGE = [...FILLER.slice(0, 200), 'Delivery to Malta costs 17 euros.', ...FILLER.slice(200)].join('\n\n');
/** granite-4.0's template adds 118 tokens about tools, and spaces out their JSON. */
const TEMPLATE_TOKENS = 125;

async function lean(script: Step[], { model = { model: 'tiny-350m' } as Partial<SavedModel>, ...options } = {}) {
  const tools = TOOLS.filter(({ name }) => name !== 'read_page');
  const app = await harness({ script, tools, model, pages: { [`${SHOP}/`]: PAGE }, ...options });
  app.tabs.set(1, { id: 1, url: `${SHOP}/`, title: 'Shop' });
  return app;
}

const offered = ({ tools = [] }: ModelRequest) =>
  tools.map(({ function: { name, parameters } }) => `${name}(${Object.keys(parameters.properties)})`);
const allow = () => db.rules.put({ site: SHOP, tools: { read_page: 'allow' } });

test.for([
  ['granite-4.0-350m-Q8_0', {}, 'tiny'],
  ['qwen3:0.6b', {}, 'tiny'],
  ['SmolLM2-1.7B-Instruct', {}, 'small'],
  ['llama3.2', { parameters: 3.2e9 }, 'small'],
  ['gemma3:4b', { parameters: 3.9e9 }, undefined],
  ['Qwen3-30B-A3B', {}, undefined],
  ['glm-4-long-1m', {}, undefined],
  ['gpt-4o-mini', { contextTokens: 128_000 }, undefined],
  ['llama-3.3-70b', { contextTokens: 4096 }, 'small'],
] as const)('%s with %o is %s', ([model, facts, leanness]) => {
  expect(leannessOf({ ...MAIN, model }, facts)).toBe(leanness);
});

test('the switch outweighs size and window', () => {
  expect(leannessOf({ ...MAIN, model: 'x-350m', lean: false }, { contextTokens: 2048 })).toBeUndefined();
  expect(leannessOf({ ...MAIN, model: 'x-70b', lean: true }, {})).toBe('small');
});

describe('the first request', () => {
  test.for([
    ['Which is the largest planet?', []],
    ['What happened in 1066?', []],
    ['Do I need an umbrella in Lyon?', ['get_weather(city)']],
    ['КАКАЯ ПОГОДА В ТУЛЕ?', ['get_weather(city)']],
    ['What is 12.5% of 640?', ['calculate(expression)']],
    ['300 美元是多少欧元？', ['calculate(expression)']],
    ['What does this page say about returns?', ['read_page()']],
    ['What is new at https://blog.test/weather-and-tables?', ['read_page(url)']],
    ['Open example.com', ['open_page(url)']],
    ['Search for the Lyon marathon', ['search_web(query)']],
    ['Write to ada@example.com that I am late.', ['draft_email(to,subject,body)']],
    ['What is the e-mail address on this page?', ['read_page()']],
    ['Remember that I live in Lyon.', ['remember(text)']],
    ['Who is the current mayor of Lyon?', ['search_web(query)']],
    ['Write a poem about my book', []],
    ['tl;dr please', ['read_page()']],
    ['Could you please click Subscribe?', ['read_page(view)']],
    ['Click Subscribe', ['read_page(view)']],
    ['Use update_plan for the move', ['update_plan(steps)']],
  ] as const)('for “%s” offers %j', async ([text, tools]) => {
    const app = await lean([says('Yes.')]);
    await app.send(text, { tab: 1 });
    const [request] = app.model.requests;
    expect(offered(request)).toEqual(tools);
    expect(request.messages.at(-1)).toEqual({ role: 'user', content: text });
  });

  test('takes under 500 tokens before the user’s words, with the most tools that it ever offers', async () => {
    const app = await lean([says('Ja.'), says('Yes.')], { model: { model: 'small-2b' } });
    await app.send('Wie ist das Wetter in Bonn?', { tab: 1 });
    await app.send(TOOLS.map(({ name }) => name).join(' '), { tab: 1, chatId: 'all' });
    expect(offered(app.model.requests[0])).toEqual([
      'search_web(query)',
      'get_weather(city)',
      'calculate(expression)',
      'read_page()',
    ]);
    for (const { messages, tools } of app.model.requests) {
      const spaced = JSON.stringify(tools).replace(/(["\]}][:,])/g, '$1 ');
      expect(countTokens(messages[0].content + spaced) + TEMPLATE_TOKENS).toBeLessThan(500);
    }
  });

  test('leaves out a tool that is switched off, and offers one that the user has chosen or a server’s by its words', async () => {
    const input = z.strictObject({ text: z.string(), limit: z.int().optional() });
    const toolServers = [
      {
        name: 'erp',
        summary: '',
        tools: ['erp__searchInvoices', 'erp__listStaff'].map((name) => testTool(name, { input })),
      },
    ];
    const app = await lean([says('No.'), says('No.'), says('No.')], {
      settings: { toolsOff: ['get_weather'] },
      toolServers,
    });
    await app.send('Weather in Oslo?');
    await app.send('Otters', { forceTool: 'search_web' });
    await app.send('Which invoice is unpaid?');
    expect(app.model.requests.map(offered)).toEqual([[], ['search_web(query)'], ['erp__searchInvoices(text)']]);
  });

  test('holds the memories and instructions, and names a language that has a script of its own', async () => {
    const app = await lean([says('Да.')], { settings: { instructions: 'Be kind.' } });
    await db.memories.add({ id: 'm', text: 'I live in Tula.', createdAt: 0 });
    await app.send('Где я живу?');
    expect(app.model.requests[0].messages[0].content).toMatch(/in Russian.*Be kind.*I live in Tula/s);
  });
});

describe('a page', () => {
  const QUESTION = 'What does delivery to Malta cost?';

  test('that is allowed comes with the question, as its best passages and with no tool', async () => {
    const app = await lean([says('17 euros.')]);
    await allow();
    await app.send(QUESTION, { tab: 1 });
    const [request] = app.model.requests;
    expect(request.tools).toBeUndefined();
    expect(request.messages).toHaveLength(2);
    expect(request.messages[1].content).toMatch(
      /Delivery to Malta costs 17 euros.*\n\nWhat does delivery to Malta cost\?/s,
    );
    expect(countTokens(request.raw)).toBeLessThan(700);
    expect(await app.ofType('result')).toMatchObject([{ forUser: expect.stringContaining('only the passages') }]);
  });

  test('that is allowed stays out of a question on something else', async () => {
    const app = await lean([says('Shakespeare.')]);
    await allow();
    await app.send('Who wrote Hamlet?', { tab: 1 });
    expect(app.model.requests[0].raw).not.toContain('tradition');
  });

  test.for(['once', 'deny'] as const)('that is not allowed is read only after a card (%s)', async (choice) => {
    const app = await lean([calls('read_page'), says('Done.')]);
    await app.send('What does this site charge for Malta?', { tab: 1 });
    expect(await app.ofType('started')).toEqual([]);
    await app.answer(choice);
    expect(app.model.requests.map(({ raw }) => raw.includes('17 euros'))).toEqual([false, choice === 'once']);
  });

  test('that the user has blocked, or has left since writing, is not read for the model', async () => {
    const app = await lean([says('No idea.')], {
      onAppend: (facts) =>
        facts[0].type === 'user' &&
        facts[0].text === QUESTION &&
        app.tabs.set(1, { id: 1, url: `${SHOP}/account`, title: '' }),
    });
    await db.rules.put({ site: SHOP, tools: { read_page: 'allow' }, blocked: true });
    await app.send('What is on this page?', { tab: 1 });
    await allow();
    await app.send(QUESTION, { tab: 1 });
    expect(await app.ofType('started')).toEqual([]);
    expect(await app.ofType('question')).toMatchObject([{ asked: [{ reasons: [{ kind: 'other_page' }] }] }]);
  });

  test('that was read for the model counts as seen', async () => {
    const app = await lean([calls('read_page', { url: 'https://other.test/?17' })]);
    await allow();
    await db.rules.put({ site: 'https://other.test', tools: { read_page: 'allow' } });
    await app.send(QUESTION, { tab: 1 });
    expect(await app.state()).toBe('waiting');
    expect(app.fetched).toEqual([]);
  });
});

test('a job goes stage by stage, with what was found before the question, and the inspector shows each request', async () => {
  const app = await lean([calls('read_page'), calls('calculate', { expression: '17 * 3' }), says('51 euros.')]);
  await app.send('What is this site’s price for Malta times 3?', { tab: 1 });
  await app.answer('once');
  const { requests } = app.model;
  expect(requests.map(offered)).toEqual([['read_page()'], ['calculate(expression)'], []]);
  expect(requests.map(({ messages }) => messages.length)).toEqual([2, 2, 2]);
  expect(requests[2].messages[1].content).toMatch(/17 euros.*"value":"51".*times 3\?/s);

  const shown = await Promise.all((await app.ofType('request')).map(({ id }) => inspectRequest(CHAT, id)));
  expect(shown.map(({ wire }) => wire?.body)).toEqual(requests.map(({ raw }) => raw));
});

test('a change that has been made stays in sight, also for another model, and is not offered for a follow-up', async () => {
  const app = await lean([calls('remember', { text: 'I like tea.' }), fails(401), says('Saved.'), says('Yes.')]);
  await app.send('Don’t forget that I like tea.');
  await db.models.update(MAIN.id, { model: 'other-350m' });
  await app.continue();
  await app.send('Did it work?');
  expect(app.model.requests.map(offered)).toEqual([['remember(text)'], ['remember(text)'], ['remember(text)'], []]);
  expect(app.model.requests[2].results).toMatchObject([{ ok: true }]);
});

test('a chat stays with its table until a message points elsewhere', async () => {
  const messages = {
    'What is the total?': 'query_database(sql)',
    'when did I last buy SPY?': 'search_database(query)',
    'I bought 5 AAPL, put that in too': 'save_records(table,rows)',
    'Will it rain in Leeds?': 'get_weather(city)',
    'add a row: 3 MSFT': 'save_records(table,rows)',
  };
  const app = await lean(Object.keys(messages).map(() => says('Yes.')));
  await attach('trades.csv', 'symbol,count\nSPY,4');
  for (const [at, text] of Object.keys(messages).entries())
    await app.send(text, { tab: 1, attachments: at === 0 ? [{ kind: 'table', name: 'trades' }] : [] });
  expect(app.model.requests.flatMap(offered)).toEqual(Object.values(messages));
});

test('several long pages share the room of a small window, and a follow-up can read its tab again', async () => {
  const urls = [1, 2, 3, 4, 5].map((id) => `${SHOP}/${id}`);
  const pages = Object.fromEntries(urls.map((url) => [url, PAGE]));
  const app = await lean([says('Praise.'), says('Nobody.')], {
    model: { model: 'tiny-350m', contextTokens: 4096 },
    pages,
  });
  const tabs = urls.map((url, at) => ({ id: at + 1, url, title: 'Shop' }));
  for (const tab of tabs) app.tabs.set(tab.id, tab);
  await app.send('Summarise these', { tab: 1, attachments: tabs.map((tab) => ({ kind: 'tab', tab })) });
  await app.send('Who wrote it?', { tab: 1 });
  expect(app.model.requests[0].raw.match(/only part 1 of/g)).toHaveLength(5);
  expect(app.model.requests.map(offered)).toEqual([[], ['read_page()']]);
});

test('a follow-up gets the tool of the message before, with its earlier call, and another message only that turn’s question and answer', async () => {
  const app = await lean([calls('calculate', { expression: '6*7' }), says('42.'), says('48.'), says('Paris.')]);
  await app.send('What is 6 times 7?');
  await app.send('And with eight?');
  await app.send('What is the capital of France?');
  const [, second, third, fourth] = app.model.requests;
  expect(second.results).toEqual([{ ok: true, result: { value: '42' } }]);
  expect(third.raw.startsWith(second.raw.slice(0, -2))).toBe(true);
  expect(fourth.messages.slice(1, 4).map(({ content }) => content)).toEqual([
    'What is 6 times 7?',
    '42.',
    'And with eight?',
  ]);
  expect([third, fourth].map(offered)).toEqual([['calculate(expression)'], []]);
});

test('a table’s columns reach the model only once the table is attached', async () => {
  const app = await lean([says('No.'), says('No.'), says('No.')]);
  await attach('stock.csv', 'article,secret_margin\nLamp,4');
  await app.send('Add a chair to my stock table');
  await app.send('Delete the lamp from my stock table', { chatId: 'delete' });
  await app.send('Add a chair', { chatId: 'attached', attachments: [{ kind: 'table', name: 'stock' }] });
  expect(app.model.requests.map(offered)).toEqual([
    ['query_database()'],
    ['search_database(query)'],
    ['save_records(table,rows)'],
  ]);
  expect(app.model.requests.map(({ raw }) => raw.includes('secret_margin'))).toEqual([false, false, true]);
});

test('a server that refuses a temperature is asked without', async () => {
  const app = await lean([fails(400, "Unsupported value: 'temperature'"), says('Hi.')]);
  await app.send('Hello');
  expect(app.model.requests.map((request) => request.temperature)).toEqual([0.2, undefined]);
});

test.for([
  [[calls('calculate', { expression: '9137*4421' }), says('It is 40,394,677.')], undefined],
  [[calls('calculate', { expression: '9137*4421' }), says('9137 times 4421 is 40,396,677.')], 'check: 40396677'],
  [[says('I have calculated it: 40,396,677.')], 'no tool was used'],
] as const)('the panel doubts what no result bears out (%#)', async ([script, doubt]) => {
  const app = await lean([...script]);
  await app.send('What is 9137 times 4421?');
  const [user, ...entries] = await app.entries();
  expect(leanDoubt({ user, entries })).toEqual(doubt && expect.stringContaining(doubt));
});

import { median } from '@/bench/report';
import type { App } from '@/tests/support/browser-app';

const CHATS = Number(process.env.CHATS ?? 1000);
const ENTRIES = Number(process.env.ENTRIES ?? 5000);
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const OPENINGS_A_ROUND = 3;

/** Runs in an extension page, and replaces its chats. Each turn reads a page of 4 kB and answers in Markdown with a quotation. */
async function storeChats(chats: number, longest: number) {
  const url = 'https://shop.test/lamps';
  const line = { lead: 'Read', subject: 'Lamps', tail: 'on shop.test' };
  const text = 'The lamp costs 40 euros and ships in two days. '.repeat(85);
  const request = { type: 'request', purpose: 'answer', attempt: 1, estimatedTokens: 2000 };
  const usage = { input: 2000, output: 100, dollars: 0.001 };
  const answer = `## Lamps\n\n${'Some **words** about a lamp. '.repeat(12)}\n\n- [Price](${url} "costs 40 euros")\n- Two days`;
  const turn = (id: string) => [
    { type: 'user', text: 'What does the lamp cost?', attachments: [], localTime: '', language: 'en' },
    request,
    { type: 'assistant', text: '', calls: [{ id, name: 'read_page', arguments: '{}' }], usage },
    { type: 'started', callId: id, line, level: 'read', reach: {}, resultTokens: 4000 },
    {
      type: 'result',
      envelope: {
        toolCallId: id,
        name: 'read_page',
        ok: true,
        result: { url, title: 'Lamps', text, part: 1, parts: 1 },
      },
      line,
      sources: [{ id: 'https://shop.test', label: 'shop.test', private: false }],
      links: [url],
      exchanges: [],
    },
    request,
    { type: 'assistant', text: answer, calls: [], usage },
    { type: 'end', outcome: 'done' },
  ];

  const database = await new Promise<IDBDatabase>((resolve) => {
    const opening = indexedDB.open('sidehand');
    opening.onsuccess = () => resolve(opening.result);
  });
  const transaction = database.transaction(['chats', 'entries'], 'readwrite');
  for (const table of transaction.objectStoreNames) transaction.objectStore(table).clear();
  for (let n = 0; n < chats; n++) {
    const id = `chat${n}`;
    const facts = Array.from({ length: n === 0 ? longest / 8 : 1 }, (_, at) => turn(`${id}call${at}`)).flat();
    for (const [at, fact] of facts.entries()) {
      const place = { id: `e${at + 1}`, chatId: id, parentId: at ? `e${at}` : null, seq: at + 1, time: n };
      transaction.objectStore('entries').put({ ...fact, ...place });
    }
    const head = { headId: `e${facts.length}`, seq: facts.length, state: 'idle' };
    transaction.objectStore('chats').put({ id, title: id, ...head, modelId: null, createdAt: n, updatedAt: n });
  }
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  database.close();
}

/** Runs in an extension page, which loads the panel in a frame so that it can watch from the first moment. */
async function open(chatId: string, shown: string) {
  localStorage.setItem('last-chat', chatId);
  const frame = Object.assign(document.createElement('iframe'), { src: '/sidepanel.html' });
  frame.style.cssText = 'position: fixed; top: 0; left: 0; width: 400px; height: 600px';
  const start = performance.now();
  document.body.append(frame);
  const drawn = async (...selectors: string[]) => {
    const has = (selector: string) => frame.contentDocument?.querySelector(selector);
    // A task after an animation frame runs once that frame has been laid out and painted.
    do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    while (!selectors.every(has));
    return performance.now() - start;
  };
  const usable = await drawn('textarea', shown);
  const whole = await drawn('[role=log][aria-busy=false]');
  frame.remove();
  return { usable, whole };
}

const usual = (times: number[]) => Math.round(median(times));

const timings = (chatId: string, shown: string) => ({ chatId, shown, usable: [] as number[], whole: [] as number[] });

/** From the start of loading until the message box and the latest answer, or the welcome, have been drawn. */
export async function measureOpening(app: App) {
  await app.reset();
  const page = await app.openOptions();
  await page.waitFor('Provider');
  const empty = timings('new', '.welcome');
  const full = timings('chat0', '.turn:last-child .markdown');
  // The two take turns, so that a change in the machine's load falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [kind, chats] of [
      [empty, 0],
      [full, CHATS],
    ] as const) {
      await page.evaluate(storeChats, chats, ENTRIES);
      for (let n = 0; n < OPENINGS_A_ROUND; n++) {
        const { usable, whole } = await page.evaluate(open, kind.chatId, kind.shown);
        kind.usable.push(usable);
        kind.whole.push(whole);
      }
    }
  }
  const ratio = (usual(full.usable) / usual(empty.usable)).toFixed(2);
  console.log(`  usable when empty: ${usual(empty.usable)} ms (median of ${ROUNDS * OPENINGS_A_ROUND})`);
  console.log(`  with ${CHATS} chats and ${ENTRIES} entries open: ${usual(full.usable)} ms (${ratio}×, target 1.5×)`);
  console.log(`  all of that chat read, meanwhile: ${usual(full.whole)} ms`);
}

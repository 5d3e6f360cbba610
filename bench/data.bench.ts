// Searching 1,000 chats, and backing up and restoring a large table, each beside the least that the browser needs.
import type { Browser as Extension } from 'wxt/browser';
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';

declare const chrome: typeof Extension;

const CHATS = Number(process.env.CHATS ?? 1000);
const TABLE_MB = Number(process.env.TABLE_MB ?? 100);
const PATIENCE_MS = 30 * 60_000;

/** Runs in the options page: makes a backup, chooses it, and returns how long the browser took to gzip it. */
async function chooseBackup(chats: number, megabytes: number) {
  const parts = [new Blob(['{"format":"sidehand-backup","version":3}\n'])];
  let count = 0;
  const add = (lines: [string, unknown][]) => {
    parts.push(new Blob(lines.map(([kind, row]) => `${JSON.stringify({ kind, row })}\n`)));
    count += lines.length;
  };
  let seed = 1;
  function word() {
    seed = (seed * 48271) % 2147483647;
    return seed.toString(36).slice(0, 5);
  }
  const words = (length: number) => `Café ${Array.from({ length }, word).join(' ')}`;

  for (let n = 0; n < chats; n++) {
    const id = `chat${n}`;
    const envelope = { toolCallId: 'call', name: 'read_page', ok: true };
    const turn = () => [
      { type: 'user', text: words(20), attachments: [], localTime: '', language: 'en' },
      {
        type: 'result',
        envelope: { ...envelope, result: words(1000) },
        line: { lead: 'Read' },
        sources: [],
        links: [],
        exchanges: [],
      },
      { type: 'assistant', text: words(150), calls: [] },
      { type: 'end', outcome: 'done' },
    ];
    const entries = Array.from({ length: 5 }, turn)
      .flat()
      .map((fact, at) => ({
        ...fact,
        id: `e${at + 1}`,
        chatId: id,
        parentId: at ? `e${at}` : null,
        seq: at + 1,
        time: n,
      }));
    const chat = {
      id,
      title: words(4),
      headId: 'e20',
      seq: 20,
      state: 'idle',
      modelId: null,
      createdAt: n,
      updatedAt: n,
    };
    add([['chats', chat], ...entries.map((entry): [string, unknown] => ['entries', entry])]);
  }

  // 10,000 rows are a megabyte of CSV.
  const columns = ['a', 'b', 'c', 'd'].map((name) => ({ name, label: name, type: name === 'd' ? 'integer' : 'text' }));
  const rowCount = megabytes * 10_000;
  if (rowCount > 0)
    add([
      ['userTables', { id: 't', name: 'big', columns, rowCount, nextRowId: rowCount + 1, revision: 1, createdAt: 0 }],
    ]);
  for (let index = 0; index * 5000 < rowCount; index++) {
    const rows = Array.from({ length: 5000 }, (_, at) => [index * 5000 + at + 1, words(4), words(4), words(4), seed]);
    add([['tableChunks', { tableId: 't', index, rows }]]);
  }
  add([['end', count]]);

  const start = performance.now();
  const gzipped = await new Response(new Blob(parts).stream().pipeThrough(new CompressionStream('gzip'))).blob();
  const elapsed = performance.now() - start;
  const transfer = new DataTransfer();
  transfer.items.add(new File([gzipped], 'backup.jsonl.gz'));
  const input = document.querySelector('input[type=file]') as HTMLInputElement;
  input.files = transfer.files;
  input.dispatchEvent(new Event('change'));
  return elapsed;
}

/** What a search without a copy of its own would have to do. */
function readEveryEntry() {
  return new Promise<void>((resolve) => {
    indexedDB.open('sidehand').onsuccess = ({ target }) => {
      const request = target.result.transaction('entries').objectStore('entries').getAll();
      request.onsuccess = () => resolve(void request.result);
    };
  });
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const beside = (time: number, baseline: number) => `${Math.round(time)} ms (${(time / baseline).toFixed(2)}×)`;

async function emptyProfile(app: App) {
  await app.reset({ asInstalled: true });
  const page = await app.openOptions('#backup');
  await page.waitFor('Choose backup');
  const until = (text: string) => timed(() => page.waitForText(text, PATIENCE_MS));
  return { ...page, until, after: (button: string, text: string) => page.click(button).then(() => until(text)) };
}

async function searchChats(app: App) {
  const page = await emptyProfile(app);
  await page.evaluate(chooseBackup, CHATS, 0);
  await page.until('would add the following');
  await page.after('Restore', 'Restored.');
  const scan = await timed(() => page.evaluate(readEveryEntry));
  const search = () =>
    page.evaluate(async () => {
      const { value } = await chrome.runtime.sendMessage({ type: 'search-chats', query: 'cafe ab', limit: 50 });
      if (!value.length) throw new Error('Nothing was found.');
    });
  const [first, later] = [await timed(search), await timed(search)];
  console.log(`${app.name}, ${CHATS} chats: reading every entry ${Math.round(scan)} ms`);
  console.log(`  first search ${beside(first, scan)}, a later one ${beside(later, scan)}`);
}

async function backUpTable(app: App) {
  const page = await emptyProfile(app);
  const gzip = await page.evaluate(chooseBackup, 0, TABLE_MB);
  const check = await page.until('would add the following');
  const restore = await page.after('Restore', 'Restored.');
  // Keeps the file out of the downloads folder.
  await page.evaluate(() => Reflect.set(HTMLAnchorElement.prototype, 'click', () => {}));
  const backUp = await page.after('Download backup', 'in your downloads');
  console.log(`${app.name}, a table of ${TABLE_MB} MB: gzipping it ${Math.round(gzip)} ms`);
  console.log(`  backup ${beside(backUp, gzip)}, check ${beside(check, gzip)}, restore ${beside(restore, gzip)}`);
}

for (const name of chosenBrowsers()) {
  const app = await new App(name).start();
  try {
    await searchChats(app);
    await backUpTable(app);
  } finally {
    await app.stop();
  }
}

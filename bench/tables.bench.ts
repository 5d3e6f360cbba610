import { SQL_CHANNEL } from '@/schema/tables/jobs';
import { type BrowserName, chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';
import { calls, says } from '@/tests/support/scripted-model';
import { tokensOf } from './o200k';
import { printTable } from './report';
import { peakGrowth, sqliteVersion, timeSqlite } from './tables/programs';
import { QUERIES, sales } from './tables/sales';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];
/** The best round counts, for us and for sqlite3 alike, since other load only ever adds time. */
const ROUNDS = 7;
const PATIENCE_MS = 600_000;

/** From the drop until the panel shows the table. */
async function timeImport(app: App) {
  await app.panel.evaluate(() => {
    const transfer = new DataTransfer();
    transfer.items.add(Reflect.get(window, 'file'));
    const start = performance.now();
    new MutationObserver((_, observer) => {
      if (!document.querySelector('.import [role=status]')) return;
      observer.disconnect();
      document.body.dataset.took = String(performance.now() - start);
    }).observe(document.body, { subtree: true, childList: true });
    document.body.dispatchEvent(Object.assign(new Event('drop', { bubbles: true }), { dataTransfer: transfer }));
  });
  const took = () =>
    app.panel.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(document.body.dataset.took), 200)));
  return Number(await app.panel.waitUntil('the import', took, PATIENCE_MS));
}

/** The whole call as the journal times it, from `started` to `result`. The model waits, so nothing else runs. */
async function timeCall(app: App, tool: string, args: object) {
  const answered = new Promise((resolve) => {
    app.model.script(calls(tool, args), ({ results: [envelope] }) => {
      resolve(envelope);
      return says('Done.');
    });
  });
  await app.panel.fill('Message', 'Look it up');
  await app.panel.press('Enter');
  const envelope = await answered;
  await app.panel.finished();
  if (!envelope.ok) throw new Error(envelope.error.message);
  const entries = await app.entries();
  const timeOf = (type: string) => entries.findLast((entry) => entry.type === type)?.time ?? Number.NaN;
  return { ms: timeOf('result') - timeOf('started'), envelope };
}

/** The query alone, asked of the parser page as the background asks it. */
const timeQuery = (app: App, sql: string) =>
  app.panel.evaluate(
    (channel, sql) =>
      new Promise<number>((resolve, reject) => {
        const id = crypto.randomUUID();
        const replies = new BroadcastChannel(id);
        const start = performance.now();
        replies.onmessage = ({ data }) => {
          if (data.reads) return;
          replies.close();
          if (data.result) resolve(performance.now() - start);
          else reject(new Error(data.failure.message));
        };
        new BroadcastChannel(channel).postMessage({ type: 'query', id, sql });
      }),
    SQL_CHANNEL,
    sql,
  );

async function measure(browser: BrowserName, count: number) {
  const { csv, paid } = sales(count);
  const figures: Record<string, number> = { 'File, MB': Buffer.byteLength(csv) / 2 ** 20 };
  const app = await new App(browser).start();
  try {
    await app.setUpModel();
    await app.openPanel();
    app.network.mount({ 'files.test': () => new Response(csv, { headers: { 'access-control-allow-origin': '*' } }) });
    await app.panel.evaluate(async () => {
      Reflect.set(window, 'file', new File([await (await fetch('http://files.test/')).blob()], 'sales.csv'));
    });

    figures['Rise in memory, MB'] = await peakGrowth(app.browser.process()?.pid ?? 0, async () => {
      figures['Import, ms'] = await timeImport(app);
      const { ms, envelope } = await timeCall(app, 'query_database', { sql: QUERIES.total });
      const [[, sum]] = envelope.result.rows;
      if (sum !== paid) throw new Error(`The sum is ${sum}, but the cents add up to ${paid}.`);
      figures['First query, ms'] = ms;
    });

    for (const [name, sql] of Object.entries(QUERIES)) {
      const [queries, whole] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        whole.push(await timeCall(app, 'query_database', { sql }));
        queries.push(await timeQuery(app, sql));
      }
      const theirs = sqliteVersion && Math.min(...timeSqlite(csv, sql, ROUNDS));
      const times = {
        'Repeated query': Math.min(...queries),
        'Its whole call': Math.min(...whole.map(({ ms }) => ms)),
      };
      for (const [what, ms] of Object.entries(times)) {
        figures[`${what} (${name}), ms`] = ms;
        if (theirs) figures[`${what} (${name}), times sqlite3`] = ms / theirs;
      }
      figures[`Answer (${name}), tokens`] = tokensOf(JSON.stringify(whole[0].envelope));
    }
    figures['Search, ms'] = (await timeCall(app, 'search_database', { query: 'noe void' })).ms;
    return figures;
  } finally {
    await app.stop();
  }
}

console.log(
  sqliteVersion ? `sqlite3 ${sqliteVersion}\n` : 'Skipped the ratios to sqlite3: that program is not on the PATH.\n',
);
for (const browser of chosenBrowsers()) {
  const results: Record<string, number>[] = [];
  for (const count of SIZES) results.push(await measure(browser, count));
  const shown = (value: number) => value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });
  printTable(
    [browser, ...SIZES.map((count) => `${shown(count)} rows`), 'Growth'],
    Object.keys(results[0]).map((name) => {
      const values = results.map((figures) => figures[name]);
      return [name, ...values.map(shown), `${shown(values[values.length - 1] / values[0])}×`];
    }),
  );
}

import type { Browser as Extension } from 'wxt/browser';
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';
import { bareLoop, LAST_WORDS, startDialogServer } from './loop/dialog';
import { median } from './report';

declare const chrome: typeof Extension;

const ROUNDS = 7;
const ENTRIES_PER_STEP = 4;
const SIZES = [20, 200, 2000];

/** From the user's Enter until the real panel shows the last answer. */
async function timeInPanel(app: App) {
  await app.panel.click('New chat');
  await app.panel.waitUntil('an empty chat', async () => !(await app.panel.transcript()).includes(LAST_WORDS));
  await app.panel.fill('Message', 'Do the sums');
  await app.panel.evaluate((words) => {
    const timed = new Promise((resolve) => {
      let start = 0;
      addEventListener('keydown', () => (start = performance.now()), { once: true, capture: true });
      const observer = new MutationObserver((changes) => {
        const added = changes.flatMap((change) =>
          change.type === 'characterData' ? [change.target] : [...change.addedNodes],
        );
        if (!added.some((node) => node.textContent?.includes(words))) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    Object.assign(window, { timed });
  }, LAST_WORDS);
  await app.panel.press('Enter');
  const milliseconds = await app.panel.evaluate(() => Reflect.get(window, 'timed') as Promise<number>);
  await app.panel.finished();
  return milliseconds;
}

const server = await startDialogServer();
const baseUrl = `${server.url}/v1`;

for (const name of chosenBrowsers()) {
  const app = await new App(name, [server.port]).start();
  try {
    await app.setUpModel({ baseUrl });
    await app.openPanel();
    const changes = { limits: { steps: 10_000, tokens: 1e12, dollars: 1 }, perMinute: { calculate: 10_000 } };
    await app.panel.evaluate((changes) => chrome.runtime.sendMessage({ type: 'update-settings', changes }), changes);

    const bare: number[] = [];
    const ours: number[] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      server.begin(10, 200);
      const start = performance.now();
      await bareLoop(baseUrl);
      bare.push(performance.now() - start);
      server.begin(10, 200);
      ours.push(await timeInPanel(app));
    }
    const [first, rest] = [ours[0], median(ours.slice(1))];
    const baseline = median(bare.slice(1));
    console.log(`## ${await app.browser.version()}\n`);
    console.log(
      `10 steps of 200 ms, median of ${ROUNDS}: bare loop ${baseline.toFixed(0)} ms, Sidehand ${rest.toFixed(0)} ms`,
    );
    console.log(
      `Ratio ${(rest / baseline).toFixed(3)} (target 1.10). The first dialog after start-up: ${(first / baseline).toFixed(3)}\n`,
    );

    const steps = Math.max(...SIZES) / ENTRIES_PER_STEP + 5;
    const bareGaps = server.begin(steps, 0);
    await bareLoop(baseUrl);
    const ourGaps = server.begin(steps, 0);
    await timeInPanel(app);
    const around = (gaps: typeof ourGaps, entries: number) =>
      gaps.slice(entries / ENTRIES_PER_STEP - 4, entries / ENTRIES_PER_STEP + 5);
    console.table(
      SIZES.map((entries) => ({
        entries,
        'request kB': Number((median(around(ourGaps, entries).map(({ bytes }) => bytes)) / 1000).toFixed(1)),
        'Sidehand ms a step': Number(median(around(ourGaps, entries).map(({ ms }) => ms)).toFixed(1)),
        'bare ms a step': Number(median(around(bareGaps, entries).map(({ ms }) => ms)).toFixed(1)),
      })),
    );
  } finally {
    await app.stop();
  }
}
await server.close();

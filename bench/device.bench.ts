// The model on this device against llama-server, on the same file and with the same questions through the same panel.
import { chosenBrowsers } from '@/scripts/browsers';
import { startLlamaServer } from '@/tests/model/llama-server';
import { MINUTE, mountPage, PAGE, setUpOnDevice } from '@/tests/model/on-device';
import { App } from '@/tests/support/browser-app';
import { printTable } from './report';

const QUESTION = '/explain How much is a ticket?';
const LONG_ANSWER = 'Tell me in 80 words about the history of clocks.';

async function ask(app: App, text: string) {
  await app.panel.click('New chat');
  await app.panel.evaluate(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('.draft .markdown')) return;
      Object.assign(window, { firstWordAt: Date.now() });
      observer.disconnect();
    });
    observer.observe(document.body, { subtree: true, childList: true });
  });
  await app.panel.send(text);
  // Looking more often would take the processor from the model.
  while (await app.panel.has('Stop')) await new Promise((resolve) => setTimeout(resolve, 1000));
  await app.panel.finished(5 * MINUTE);

  const entries = (await app.entries()).toSorted((a, b) => a.time - b.time);
  const [sent, reply] = ['user', 'assistant'].map((type) => entries.findLast((entry) => entry.type === type));
  if (!reply.text) throw new Error(await app.panel.transcript());
  const firstWordAt = await app.panel.evaluate(() => Reflect.get(window, 'firstWordAt'));
  return {
    seconds: (reply.time - sent.time) / 1000,
    writing: ((reply.usage.output - 1) * 1000) / (reply.time - firstWordAt),
  };
}

async function measure(app: App, setUp: () => Promise<void>) {
  await app.start();
  try {
    await setUp();
    mountPage(app);
    await app.openTab(PAGE);
    await app.openPanel();
    return { first: (await ask(app, QUESTION)).seconds, writing: (await ask(app, LONG_ANSWER)).writing };
  } finally {
    await app.stop();
  }
}

const rows = [];
for (const browser of chosenBrowsers()) {
  const server = await startLlamaServer();
  const beside = new App(browser, [server.port]);
  const setUp = () =>
    beside.setUpModel({ provider: 'llama.cpp', baseUrl: `${server.url}/v1`, key: '', model: server.model });
  const peer = await measure(beside, setUp).finally(server.stop);
  const app = new App(browser);
  const own = await measure(app, () => setUpOnDevice(app));
  const compared = (field: 'first' | 'writing') => [
    own[field].toFixed(1),
    peer[field].toFixed(1),
    `${(own[field] / peer[field]).toFixed(2)}×`,
  ];
  rows.push([browser, ...compared('first'), ...compared('writing')]);
}
printTable(['Browser', 'First answer, s', 'llama-server', 'Ratio', 'Tokens a second', 'llama-server', 'Ratio'], rows);
console.log('The first answer on this device includes loading the model, which llama-server had done before.');

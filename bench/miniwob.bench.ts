// A measure of the tools, not of a model. Scripted solvers answer as the model's server, so every call goes through
// the production build: provider client, loop, policy, approval card, tools, background and the script in the page.
import { chosenBrowsers } from '@/scripts/browsers';
import { allow, command, converse } from '@/tests/acting/conversation';
import { App } from '@/tests/support/browser-app';
import { fetchPages, servePages } from './acting/miniwob-pages';
import { SOLVERS, type Tools } from './acting/solvers';
import { printTable } from './report';

const SEEDS = [1, 2, 3, 4, 5];
const tasks = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOLVERS);
const unknown = tasks.find((task) => !SOLVERS[task]);
if (unknown) throw new Error(`There is no solver for "${unknown}". Choose from: ${Object.keys(SOLVERS).join(', ')}.`);

/** The user of this benchmark allows whatever is asked. */
async function approving<Result>(app: App, pending: Promise<Result>): Promise<Result> {
  let over = false;
  const result = pending.finally(() => {
    over = true;
  });
  const isAsked = async (): Promise<boolean> => (await app.rows('chats')).some(({ state }) => state === 'waiting');
  await app.panel.waitUntil('a result or a card', async () => over || (await isAsked()), 120_000);
  if (!over) await app.panel.answer('Allow once');
  return result;
}

async function solve(app: App, task: string): Promise<void> {
  const chat = await converse(app);
  const tools: Tools = {
    read: () => chat.controls(),
    async act(...actions) {
      const { result, error } = await approving(app, chat.act(...actions));
      if (error) throw new Error(error.message);
      return result.changed;
    },
    hexOf: (colour) =>
      app.inExtension(
        (fillStyle) =>
          Object.assign(new OffscreenCanvas(1, 1).getContext('2d') ?? {}, { fillStyle }).fillStyle.slice(1),
        colour,
      ),
  };
  try {
    await SOLVERS[task](await tools.read(), tools);
  } catch (error) {
    console.log(`${task}: ${error}\n`);
  }
  await chat.end();
  await app.panel.click('New chat');
}

async function winsAt(app: App, task: string): Promise<number> {
  await app.reset();
  app.network.mount({ 'miniwob.test': servePages });
  await allow(app, 'http://miniwob.test', ['read_page', 'act_on_page']);
  await command(app, { type: 'update-settings', changes: { perMinute: { act_on_page: 1000 } } });
  const tab = await app.openTab('about:blank');
  await app.openPanel();
  let wins = 0;
  for (const seed of SEEDS) {
    await tab.goto(`http://miniwob.test/miniwob/${task}.html`);
    await tab.page.evaluate(`Math.seedrandom(${seed}); core.EPISODE_MAX_TIME = 600000; core.startEpisodeReal()`);
    await app.panel.waitForText('miniwob.test');
    await solve(app, task);
    // Some tasks give part of the reward for part of the work, and that is no win.
    wins += Number(await tab.page.evaluate('WOB_RAW_REWARD_GLOBAL > 0.999'));
  }
  return wins;
}

if (fetchPages()) {
  const app = await new App(chosenBrowsers()[0]).start();
  try {
    await app.setUpModel();
    await app.keepAsBaseline();
    const wins: number[] = [];
    for (const task of tasks) wins.push(await winsAt(app, task));
    const [won, played] = [wins.reduce((sum, each) => sum + each), tasks.length * SEEDS.length];
    printTable(
      [`Task, in ${app.name}`, 'Won'],
      [
        ...tasks.map((task, index) => [task, `${wins[index]} of ${SEEDS.length}`]),
        ['All', `${won} of ${played} (${((won / played) * 100).toFixed(1)}%)`],
      ],
    );
  } finally {
    await app.stop();
  }
}

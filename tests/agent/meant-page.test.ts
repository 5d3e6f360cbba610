import { expect, test } from 'vitest';
import { addGrants } from '@/storage/grants';
import { rule } from '@/tests/permissions/support';
import { calls, fails, says } from '@/tests/support/scripted-model';
import { delegate } from '@/tools/delegate';
import { harness, testTool } from './harness';

const at = (path: string, id = 1) => ({ id, url: `https://shop.test${path}`, title: '', documentId: path });
const read = calls('read_page');
const OTHER_PAGE = { asked: [{ reasons: [{ kind: 'other_page' }] }] };

/** The shop is always allowed, and tab 1 shows its lamp. `click` takes that tab to the path that it is given. */
async function inShop() {
  const move = (path: string) => void app.tabs.set(1, at(path));
  const click = testTool('click', {
    level: 'write',
    reach: (_input, { reachOfTab }) => reachOfTab(),
    run: async ({ text }) => move(text) ?? {},
  });
  const app = await harness({ tools: [click, delegate] });
  await addGrants({ chat: [], rules: [rule('https://shop.test', { tools: { read_page: 'allow', click: 'allow' } })] });
  move('/lamp');
  const after = (path: string, step: typeof read) => () => move(path) ?? step;
  const again = async (text: string) => app.send(text, { tab: 1, replaces: (await app.ofType('user'))[0].id });
  return { app, move, after, again };
}

test.each([
  ['/account', 1],
  ['/lamp?id=2', 1],
  ['/lamp#/account', 1],
  ['/lamp#reviews', 0],
])('Regenerate after the tab has gone to %s raises %i cards', async (path, cards) => {
  const { app, move, again } = await inShop();
  app.model.script(read, says('Forty.'), read, says('Forty again.'));
  await app.send('How much?', { tab: 1 });
  move(path);
  await again('How much?');
  expect(await app.ofType('question')).toMatchObject(Array(cards).fill(OTHER_PAGE));
});

test('a move before the first read asks once, and the journal holds no address until then', async () => {
  const { app, after } = await inShop();
  app.model.script(after('/account', read), read, says('Done.'));
  await app.send('How much?', { tab: 1 });
  expect(await app.ending()).toMatchObject(OTHER_PAGE);
  expect(JSON.stringify(await app.entries())).not.toContain('lamp');
  await app.answer('once');
  expect(await app.outcomes()).toEqual(['ok', 'ok']);
});

test('an attached tab that has moved asks, also in a later turn', async () => {
  const { app, move } = await inShop();
  app.model.script(says('Denied.'), calls('read_page', { tab: 1 }));
  move('/account');
  await app.send('Compare', { attachments: [{ kind: 'tab', tab: at('/lamp') }] });
  expect(await app.ending()).toMatchObject(OTHER_PAGE);
  await app.answer('deny');
  await app.send('Look again');
  expect(await app.ending()).toMatchObject(OTHER_PAGE);
});

test('a message edited into /summarize does not adopt the page that its tab shows now', async () => {
  const { app, move, again } = await inShop();
  app.model.script(says('Hello.'));
  await app.send('Hello', { tab: 1 });
  move('/account');
  await again('/summarize');
  expect(await app.ending()).toMatchObject(OTHER_PAGE);
});

test('a sub-agent is held to the page that its chat meant', async () => {
  const { app, after } = await inShop();
  app.model.script(calls('delegate', { task: 'Price it' }), after('/account', read));
  await app.send('How much?', { tab: 1 });
  expect(await app.ofType('question')).toMatchObject([OTHER_PAGE]);
});

test('the run’s own action needs no card, even if the page moves only later', async () => {
  const { app, after } = await inShop();
  app.model.script(calls('click', { text: '/cart' }), read, after('/thanks', read), says('Done.'));
  await app.send('Buy it', { tab: 1 });
  expect(await app.outcomes()).toEqual(['ok', 'ok', 'ok']);
});

test.each([
  ['/cart', 0],
  ['/account', 1],
])('Retry with the tab at %s, after an action left it at /cart, raises %i cards', async (path, cards) => {
  const { app, move } = await inShop();
  app.model.script(calls('click', { text: '/cart' }), fails(401), read, says('Done.'));
  await app.send('Buy it', { tab: 1 });
  move(path);
  await app.continue();
  expect(await app.ofType('question')).toMatchObject(Array(cards).fill(OTHER_PAGE));
});

test('a message keeps neither the address nor the mark of a blocked page', async () => {
  const { app } = await inShop();
  await addGrants({ chat: [], rules: [rule('https://shop.test', { blocked: true })] });
  app.model.script(says('Hello.'));
  await app.send('/summarize', { tab: 1 });
  expect(JSON.stringify(await app.entries())).not.toContain('lamp');
  expect((await app.ofType('user'))[0].tab).toEqual({ id: 1 });
});

// A call whose later actions can be judged only once the earlier ones are done. The page is imitated.
import { expect, test } from 'vitest';
import { removeRule } from '@/storage/grants';
import { act, kitchen, look, SHOP } from '@/tests/recipes/support';
import { says } from '@/tests/support/scripted-model';

const ACTIONS = [
  { do: 'click', name: 'link "New"' },
  { do: 'type', name: 'textbox "Name"', value: 'Ada' },
  { do: 'click', name: 'button "Save"' },
];
const ALL = ['click New', 'type Name Ada', 'click Save'];

async function twoPages(options = {}) {
  const app = await kitchen(options);
  app.show('[1] link "New"');
  app.page.after = { New: '[2] textbox "Name"\n[3] button "Save"' };
  return app;
}

test('one approval of the site covers every leg, and its card lists all that will be typed', async () => {
  const app = await twoPages({ script: [act(...ACTIONS), says('Saved.')] });
  await removeRule(SHOP);
  await app.send('Add Ada', { tab: 1 });
  await app.answer('once');
  const cards = await app.ofType('question');
  expect(cards.map(({ asked }) => asked[0].reach.sends.text)).toEqual(['Ada']);
  expect(app.acted).toEqual(ALL);
  expect(app.model.requests[1].results[0].result.done).toHaveLength(3);
});

test.each(['deny', 'stop'])(
  'a later leg asks for itself, and after "%s" the model hears what was done',
  async (how) => {
    const app = await twoPages({ script: [act(...ACTIONS), says('Not saved.')] });
    app.page.dangerous = ['Save'];
    await app.send('Add Ada', { tab: 1 });
    expect(app.acted).toEqual(['click New']);
    await (how === 'stop' ? app.stop() : app.answer('deny'));
    const [{ envelope, done }] = await app.ofType('result');
    expect(done).toEqual(['link "New": done']);
    expect(envelope.error.message).toContain('Done before it: link "New"');
    expect(envelope.error.message).not.toContain('changed nothing');
    expect(app.acted).toEqual(['click New']);
  },
);

test('killed after any entry, the call does no action twice, and goes on if it was between two legs', async () => {
  const endings = new Set();
  for (let deathAt = 1; ; deathAt++) {
    let left = deathAt;
    const answer = ({ results }) => (results.length > 0 ? says('Done.') : act(...ACTIONS));
    const onAppend = (_facts, moment) => moment === 'after' && --left === 0 && app.die();
    const app = await twoPages({ script: Array(3).fill(answer), onAppend });
    await app.send('Add Ada', { tab: 1 });
    if (!app.isDead()) break;
    const { type } = await app.ending();
    await app.restart();
    const [outcome] = await app.outcomes();
    expect(app.acted).toEqual(outcome === 'ok' ? ALL : ALL.slice(0, app.acted.length));
    endings.add(`${type} ${outcome}`);
  }
  expect([...endings]).toEqual(expect.arrayContaining(['leg ok', 'started outcome_unknown']));
});

test('each leg becomes a step of a recipe', async () => {
  const app = await twoPages();
  const { pipeline } = await app.draft('Click New, enter Ada and save', act(...ACTIONS));
  expect(pipeline.steps.map((step) => step.arguments.actions.map(({ name }) => name))).toEqual([
    ['New'],
    ['Name', 'Save'],
  ]);
});

test('a run that gets on passes twenty steps, with old listings retired in batches and the last whole one kept', async () => {
  const app = await kitchen();
  app.show('[1] link "Next"');
  const page = (number) => () => {
    const links = Array.from({ length: 60 }, (_, index) => `[${number * 100 + index}] link "Item ${number}-${index}"`);
    app.page.changed = [`Page ${number}.`, ...links].join('\n');
    return act({ do: 'click', ref: 1 });
  };
  app.model.script(look, ...Array.from({ length: 30 }, (_, index) => page(index + 1)), says('Done.'));
  await app.send('Go through them', { tab: 1 });
  expect(await app.ending()).toMatchObject({ outcome: 'done' });

  const sent = app.model.requests.map(({ messages }) => JSON.stringify(messages).slice(0, -1));
  const misses = sent.filter((request, index) => index > 0 && !request.startsWith(sent[index - 1]));
  expect(misses.length).toBeGreaterThan(0);
  expect(misses.length).toBeLessThanOrEqual(5);
  expect(sent.at(-1)).toMatch(/link [\\]+"Next.*Page 1\..*Item 30-59/);
  expect(sent.at(-1)).not.toContain('Item 1-0');
});

test('a run in which nothing succeeds pauses long before its limit', async () => {
  const script = Array.from({ length: 12 }, (_, index) => act({ do: 'click', name: `Button ${index}` }));
  const app = await kitchen({ script });
  await app.send('Click it', { tab: 1 });
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'dead_loop' });
});

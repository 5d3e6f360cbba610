import { expect, test } from 'vitest';
import { emptyRule } from '@/permissions/rules';
import { addGrants, removeRule } from '@/storage/grants';
import { removeModel } from '@/storage/models';
import { deleteRecipe, getRecipe, saveRecipe } from '@/storage/recipes/recipes';
import { MAIN } from '@/tests/agent/harness';
import { calls, says } from '@/tests/support/scripted-model';
import { edited, editsOf } from '@/ui/recipes/edits';
import { FORM, kitchen, SHOP } from './support';

const [NAME, TERMS, SEND] = ['[7] textbox "Name"', '[8] checkbox "I accept the terms" unchecked', '[9] button "Send"'];
const DONE = ['type Name Bob', 'click I accept the terms', 'click Send'];

async function signUp(options = {}) {
  const app = await kitchen(options);
  app.show('[1] button "Send"', '[2] checkbox "I accept the terms" unchecked', '[3] textbox "Name"');
  await app.record(
    'Sign up Ada and accept the terms',
    calls('read_page', { view: 'controls' }),
    calls('act_on_page', {
      actions: [
        { do: 'type', ref: 3, value: 'Ada' },
        { do: 'click', ref: 2 },
      ],
    }),
    calls('act_on_page', { tab: 1, actions: [{ do: 'click', ref: 1 }] }),
  );
  app.show(NAME, TERMS, SEND);
  app.model.requests.length = 0;
  return app;
}

test('controls are found by role and name, with no model set up and no reading of the page', async () => {
  const app = await signUp();
  await removeModel(MAIN.id);
  app.show(SEND, '[1] link "Name"', TERMS, NAME);
  await app.run('/job Bob', { attachments: [{ kind: 'tab', tab: app.tabs.get(1) }] });
  expect(app.acted).toEqual(DONE);
  expect((await app.ofType('result')).map(({ envelope }) => envelope.name).slice(1)).toEqual([
    'act_on_page',
    'act_on_page',
  ]);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  expect(app.model.requests).toEqual([]);
});

test('a box is asked to be as it was left, and not merely clicked', async () => {
  const app = await signUp();
  await app.run('/job Bob');
  const [{ reach }] = await app.ofType('started');
  expect(reach.detail.steps[1].action).toEqual({
    do: 'click',
    name: 'checkbox "I accept the terms"',
    value: 'checked',
  });
});

test.each([
  ['missing', [NAME, TERMS, '[9] link "Send"'], 2, 'step 2, which did not succeed. No single button "Send"'],
  ['ambiguous', [NAME, TERMS, SEND, '[10] textbox "Name"'], 0, 'step 1, which did not succeed. No single textbox'],
])(
  'a control that is %s stops the recipe there, and the agent goes on only when asked',
  async (_, lines, done, message) => {
    const app = await signUp();
    app.show(...lines);
    await app.run('/job Bob');
    expect(app.acted).toEqual(DONE.slice(0, done));
    expect(await app.ending()).toMatchObject({
      outcome: 'paused',
      cause: 'recipe',
      message: expect.stringContaining(message),
    });
    expect(app.model.requests).toEqual([]);

    app.model.script(says('I will finish it.'));
    await app.continue();
    expect(app.model.requests[0].raw).toMatch(/Sign up Bob and accept the terms.*do not repeat what is done/);
    expect(await app.ending()).toMatchObject({ outcome: 'done' });
  },
);

test.each(['https://other.test/form', 'http://shop.test/form'])('the same form at %s is not even read', async (url) => {
  const app = await signUp();
  app.tabs.set(1, { id: 1, url, title: 'Form' });
  await app.run('/job Bob');
  expect(await app.outcomes()).toEqual([]);
  expect(await app.ending()).toMatchObject({
    cause: 'recipe',
    message: expect.stringContaining('recorded on shop.test'),
  });
});

test('a recipe grants nothing: it asks as ever, and a denial or a block ends it', async () => {
  const app = await signUp();
  await removeRule(SHOP);
  await app.run('/job Bob');
  await app.answer('once');
  expect((await app.ofType('question')).map(({ asked }) => asked[0].tool)).toEqual(['act_on_page', 'act_on_page']);
  await app.answer('deny');
  await addGrants({ chat: [], rules: [{ ...emptyRule(SHOP), blocked: true }] });
  await app.run('/job Bob');
  expect(await app.outcomes()).toEqual(['ok', 'denied', 'denied']);
  expect(await app.ending()).toMatchObject({ cause: 'recipe', message: expect.stringContaining('step 1') });
  expect([app.acted, app.model.requests]).toEqual([DONE.slice(0, 2), []]);
});

test('the agent takes over by itself at the step that was left to it', async () => {
  const app = await kitchen();
  const draft = await app.draft(
    'Weather in Oslo, then somewhere warmer',
    calls('get_weather', { city: 'Oslo' }),
    calls('get_weather', { city: 'Rome' }),
  );
  await saveRecipe(edited(draft, { ...editsOf(draft), name: 'job' }));
  app.model.script(calls('get_weather', { city: 'Cairo' }), says('Go to Cairo.'));
  await app.run('/job Bern');
  expect((await app.ofType('result')).map(({ envelope }) => envelope.result.city)).toEqual(['Bern', 'Cairo']);
  expect(app.model.requests.at(-1).raw).toContain('Weather in Bern, then somewhere warmer');
  expect(app.model.requests.at(-1).raw).not.toMatch(/Oslo|Rome/);
});

test('a replay survives the worker’s death after any entry, and the recipe’s deletion, and does nothing twice', async () => {
  const outcomes = new Set();
  let left = Number.POSITIVE_INFINITY;
  await signUp();
  const recipe = await getRecipe('job');
  for (let deathAt = 1; ; deathAt++) {
    const app = await kitchen({ onAppend: (_facts, moment) => moment === 'after' && --left === 0 && app.die() });
    app.show(NAME, TERMS, SEND);
    await saveRecipe(recipe);
    left = deathAt;
    await app.run('/job Bob');
    if (!app.isDead()) break;
    await deleteRecipe('job');
    await app.restart();
    const { outcome } = await app.ending();
    outcomes.add(outcome);
    expect(app.acted).toEqual(outcome === 'done' ? DONE : DONE.slice(0, app.acted.length));
    if (outcome !== 'done') expect((await app.outcomes()).at(-1)).toBe('outcome_unknown');
    expect(app.model.requests).toEqual([]);
  }
  expect(outcomes).toEqual(new Set(['done', 'paused']));
});

test('a page that is opened in the run’s own tab is opened in the next run’s', async () => {
  const app = await kitchen({ browser: { lookups: { acting: { tabToLeave: async (id) => app.tabs.get(id) } } } });
  await app.record(`Go to ${FORM}`, calls('open_page', { url: FORM, tab: 1 }));
  app.tabs.set(5, { id: 5, url: SHOP, title: 'Shop' });
  await app.run('/job', { tab: 5 });
  expect(await app.ofType('started')).toMatchObject([{ reach: { address: FORM, tab: { id: 5 } } }]);
});

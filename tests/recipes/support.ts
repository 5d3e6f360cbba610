import { z } from 'zod';
import { expandRecipe, RECIPE_HANDLERS } from '@/background/recipes';
import { rivalsOf } from '@/page/controls/rivals';
import { emptyRule } from '@/permissions/rules';
import { privateSite } from '@/permissions/seen';
import { RecipeRun } from '@/schema/recipes/recipes';
import { addGrants } from '@/storage/grants';
import { saveRecipe } from '@/storage/recipes/recipes';
import { CHAT, harness, testTool } from '@/tests/agent/harness';
import { calls, type Step, says } from '@/tests/support/scripted-model';
import { actOnPage } from '@/tools/acting/act-on-page';
import { openPage } from '@/tools/acting/open-page';
import { calculate } from '@/tools/calculator/calculate';
import { searchWeb } from '@/tools/search/search-web';
import { queryDatabase } from '@/tools/tables/query-database';
import { updatePlan } from '@/tools/update-plan';
import { getWeather } from '@/tools/weather/get-weather';
import { edited, editsOf } from '@/ui/recipes/edits';

export const SHOP = 'https://shop.test';
export const FORM = `${SHOP}/form`;

export const weather = (city: string, more = {}) => calls('get_weather', { city, ...more });
export const query = (sql: string) => calls('query_database', { sql });
export const look = calls('read_page', { view: 'controls' });
export const act = (...actions: object[]) => calls('act_on_page', { actions });
export const click = (ref: number) => ({ do: 'click', ref });
export const type = (ref: number, value: string) => ({ do: 'type', ref, value });

/** The real name and input, with nothing behind them. */
const hollow = ({ name, input }) => testTool(name, { input, level: 'read', run: async (given) => given });

const invoices = testTool('invoices', {
  input: z.strictObject({
    from: z.string().optional(),
    status: z.enum(['paid', 'void']),
    count: z.int().optional(),
    week: z.int().optional(),
  }),
  run: async (given) => given,
});

const report = testTool('report', {
  level: 'write',
  input: z.strictObject({ title: z.string(), priority: z.enum(['low', 'high']) }),
  run: async (given) => given,
});

/** The real loop and page tools, on an imitated page that is its listing of controls. */
export async function kitchen(options: Parameters<typeof harness>[0] = {}) {
  const pages = { [FORM]: '' };
  const acted: string[] = [];
  const page = { failsAfter: undefined as number | undefined, changed: '', dangerous: [] as string[], after: {} };
  function controls() {
    let site = SHOP;
    return pages[FORM].split('\n').flatMap((line) => {
      site = line.startsWith('## ') ? `https://${line.split(' ').at(-1)}` : site;
      const [, ref, role, name] = /^\[(\d+)\] (\S+) "(.*?)"/.exec(line) ?? [];
      return ref ? { ref: Number(ref), role, name, site } : [];
    });
  }
  const called = (name) => controls().filter((each) => `${each.role} "${each.name}"` === name && each.site === SHOP);
  function stepOf(action, index, actions) {
    if (actions.slice(0, index + 1).some(({ name }) => name && called(name).length !== 1))
      return { action, frameId: 0, pending: true };
    // A key that is aimed at nothing goes to the control that was used last.
    const aim = actions.slice(0, index + 1).findLast((each) => each.ref || each.name) ?? {};
    const { ref, role, name } = called(aim.name)[0] ?? controls().find((control) => control.ref === aim.ref) ?? {};
    const value = /checkbox|radio/.test(role) ? 'checked' : action.value;
    const level = page.dangerous.includes(name) ? 'dangerous' : 'write';
    const rivals = rivalsOf(
      ref,
      controls().map((control) => ({ ...control, element: control.ref })),
    );
    return { action, frameId: 0, target: { element: 1, role, name, value, level, secret: false, ...rivals } };
  }
  const inspect = async (_chat, _tab, actions) => ({
    reach: { site: SHOP, source: privateSite(SHOP) },
    sites: [SHOP],
    steps: actions.map(stepOf),
  });
  const bind = ({ reach }) => ({
    acting: {
      open: async () => ({ tab: 1 }),
      async act() {
        const pending = reach.detail.steps.find((step) => step.pending);
        const steps = reach.detail.steps.filter((step) => !step.pending).slice(0, page.failsAfter);
        for (const { action, target } of steps) {
          acted.push([action.do, target.name, (action.do !== 'click' && action.value) || []].flat().join(' '));
          pages[FORM] = page.after[target.name] ?? pages[FORM];
        }
        const missing = pending && { code: 'no_match', message: 'None.', forUser: `No single ${pending.action.name}.` };
        const failure = page.failsAfter === undefined ? missing : { code: 'not_accepted', message: 'No.' };
        const judgeAgain = failure === missing && pending && steps.length > 0;
        page.failsAfter = undefined;
        return {
          done: steps.map(() => 'done'),
          changed: page.changed,
          says: [],
          filled: [],
          moved: true,
          failure,
          judgeAgain,
        };
      },
    },
  });
  const app = await harness({
    tools: [
      ...[getWeather, queryDatabase, searchWeb, calculate].map(hollow),
      invoices,
      report,
      updatePlan,
      actOnPage,
      openPage,
    ],
    pages,
    bind,
    browser: { lookups: { acting: { inspect } } },
    ...options,
  });
  app.tabs.set(1, { id: 1, url: FORM, title: 'Form' });
  const tools = { read_page: 'allow', act_on_page: 'allow', open_page: 'allow' } as const;
  await addGrants({ chat: [], rules: [{ ...emptyRule(SHOP), tools }] });

  let chats = 0;
  const chatSoFar: string[] = [];
  /** Has the scripted model take these steps in a new chat, and returns the recipe that is proposed. */
  async function draft(message: string, ...steps: Step[]) {
    const chatId = `recorded${++chats}`;
    for (const text of chatSoFar) {
      app.model.script(says('Acme.'));
      await app.send(text, { chatId });
    }
    app.model.script(...steps, says('Done.'));
    await app.send(message, { chatId, tab: 1 });
    while ((await app.state(chatId)) === 'waiting') {
      const questionId = (await app.ofType('question', chatId)).at(-1).id;
      await app.settled(app.runner(chatId).answer({ type: 'answer', chatId, questionId, choice: 'once' }));
    }
    app.model.expectFinished();
    const user = (await app.ofType('user', chatId)).at(-1);
    return RECIPE_HANDLERS['draft-recipe']({ type: 'draft-recipe', chatId, userEntryId: user.id }, app.runner);
  }

  return {
    ...app,
    page,
    acted,
    chatSoFar,
    draft,
    show(...lines: string[]) {
      pages[FORM] = lines.join('\n');
      acted.length = 0;
    },
    /** Saves the proposal as `/job`, with all that the review asks about agreed to. */
    async record(message: string, ...steps: Step[]) {
      const proposed = await draft(message, ...steps);
      const fixed = proposed.further.flatMap(({ values }, place) => [...values, place]);
      await saveRecipe(edited(proposed, { ...editsOf(proposed), name: 'job', fixed }), 'job');
    },
    /** As the `send` command does. */
    run: async (text: string, more = {}) =>
      app.send(text, { chatId: CHAT, tab: 1, ...(await expandRecipe(text)), ...more }),
  };
}

/** The arguments that a message would replay. */
export const argumentsFor = async (text: string) =>
  RecipeRun.parse((await expandRecipe(text)).recipe).steps.map((step) => step.arguments);

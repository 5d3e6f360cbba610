// Each solver sees only what the tools return, and acts only through them.
import type { Action } from '@/schema/acting/acting';
import { controlsIn, refOf } from '@/tests/acting/support';
import { synonyms } from './miniwob-pages';

export interface Tools {
  read(): Promise<string>;
  /** Resolves to what changed, and rejects if an action failed. */
  act(...actions: Action[]): Promise<string>;
  /** General knowledge: a CSS colour's hex code. */
  hexOf(colour: string): Promise<string>;
}
type Solver = (view: string, tools: Tools) => Promise<unknown>;
type Control = ReturnType<typeof controlsIn>[number];

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

function grab(text: string, pattern: RegExp): string[] {
  const found = text.match(pattern);
  if (!found) throw new Error(`Nothing matches ${pattern} in:\n${text}`);
  return found.slice(1);
}
function first(view: string, test: (control: Control) => unknown): Control {
  const found = controlsIn(view).find(test);
  if (!found) throw new Error(`No control fits ${test} in:\n${view}`);
  return found;
}
const click = ({ ref }: { ref: number }): Action => ({ do: 'click', ref });
const clickOn = (view: string, name: string): Action => click({ ref: refOf(view, name) });
const type = ({ ref }: Control, value: string): Action => ({ do: 'type', ref, value });
const boxes = (view: string): Control[] => controlsIn(view).filter(({ role }) => role === 'textbox');
const hinted = (view: string, hint: string): Control => first(view, ({ rest }) => rest.includes(hint));
const lineBefore = (view: string, { line }: Control): string => view.split('\n')[view.split('\n').indexOf(line) - 1];

const answers =
  (answer: (view: string, tools: Tools) => string | Promise<string>): Solver =>
  async (view, tools) =>
    tools.act(type(boxes(view)[0], await answer(view, tools)), clickOn(view, 'Submit'));

async function pickDate(field: Control, date: string, { act, read }: Tools): Promise<void> {
  const [month, day, year] = date.split('/').map(Number);
  const opened = await act(click(field));
  const [shownMonth, shownYear] = grab(opened, new RegExp(`(${MONTHS.join('|')}) (\\d{4})`));
  const gap = (year - Number(shownYear)) * 12 + month - 1 - MONTHS.indexOf(shownMonth);
  let view = opened;
  for (let turn = 0; turn < Math.abs(gap); turn++) view = await act(clickOn(view, gap < 0 ? 'Prev' : 'Next'));
  await act(clickOn(gap ? await read() : opened, String(day)));
}

const chooseDate: Solver = async (view, tools) => {
  await pickDate(boxes(view)[0], grab(view, /Select (\S+) as/)[0], tools);
  await tools.act(clickOn(view, 'Submit'));
};

/** Opens each tab or section in turn until the link shows. */
const findLink: Solver = async (view, { act }) => {
  const [word] = grab(view, /link "(.*)"\./);
  const linkIn = (text: string): Control | undefined =>
    controlsIn(text).find(({ role, name }) => role === 'clickable' && name === word);
  let link = linkIn(view);
  for (const tab of controlsIn(view).filter(({ role, rest }) => role === 'tab' && !rest.includes('selected')))
    link ??= linkIn(await act(click(tab)));
  if (link) await act(click(link));
};

const email: Solver = async (view, { act }) => {
  const [sender, task] = grab(view, /email by (\S+) and (.*)/);
  const opened = await act(click(first(view, ({ name }) => name.startsWith(`${sender} `))));
  if (task.startsWith('click')) return act(click(hinted(opened, task.includes('trash') ? 'trash' : 'star')));
  const replies = task.startsWith('reply');
  const form = await act(clickOn(opened, replies ? 'Reply' : 'Forward'));
  return act(type(boxes(form)[0], grab(task, replies ? /"(.*)"/ : /to (\S+)\.$/)[0]), click(hinted(form, 'send')));
};

export const SOLVERS: Record<string, Solver> = {
  async 'book-flight'(view, tools) {
    const [wanted, from, to, date] = grab(view, /Book the (\w+) one-way flight from: (.*) to: (.*) on (\S+)\./);
    for (const [index, place] of [from, to].entries()) {
      const offered = await tools.act(type(boxes(view)[index], place));
      await tools.act(click(first(offered, ({ role, name }) => role !== 'textbox' && name.includes(place))));
    }
    await pickDate(boxes(view)[2], date, tools);
    const results = await tools.act(clickOn(view, 'Search'));
    const flights = [...results.matchAll(/(\d+)h (\d+)m\n\[(\d+)\] button "Book flight for \$(\d+)"/g)].map((match) => {
      const [, hours, minutes, ref, price] = match.map(Number);
      return { ref, cost: wanted === 'cheapest' ? price : hours * 60 + minutes };
    });
    await tools.act(click(flights.sort((a, b) => a.cost - b.cost)[0]));
  },
  'choose-date': chooseDate,
  'choose-date-easy': chooseDate,
  'click-button': (view, { act }) => act(clickOn(view, grab(view, /the "(.*)" button/)[0])),
  'click-checkboxes-soft'(view, { act }) {
    const words = grab(view, /similar to (.*) and click/)[0].split(', ');
    const similar = synonyms()
      .filter((group) => words.some((word) => group.includes(word)))
      .flat();
    return act(
      ...controlsIn(view)
        .filter(({ name }) => similar.includes(name))
        .map(click),
      clickOn(view, 'Submit'),
    );
  },
  'click-collapsible-2-nodelay': findLink,
  'click-link': findLink,
  'click-tab': (view, { act }) => act(clickOn(view, grab(view, /Click on (Tab #\d)/)[0])),
  'click-tab-2-medium': findLink,
  'click-widget'(view, { act }) {
    const kindOf = ({ role, rest }: Control): string =>
      role !== 'textbox' ? role : rest.endsWith('multiline') ? 'textarea' : 'text';
    return act(click(first(view, (control) => kindOf(control) === grab(view, /a "(\w+)" widget/)[0])));
  },
  'email-inbox': email,
  'email-inbox-delete': email,
  'email-inbox-important': email,
  'email-inbox-star-reply': email,
  'enter-text-2': answers((view) => {
    const [word, letters] = grab(view, /Type "(.*)" in all (\w+)/);
    return letters === 'upper' ? word.toUpperCase() : word.toLowerCase();
  }),
  'find-word': answers((view) =>
    lineBefore(view, boxes(view)[0]).split(' ')[Number(grab(view, /the (\d+)/)[0]) - 1].replace(/\W/g, ''),
  ),
  'form-sequence-3'(view, { act }) {
    const [value, button] = grab(view, /Choose (.*) from the dropdown.*"(.*)"/);
    const { ref } = first(view, ({ role }) => role === 'combobox' || role === 'clickable');
    return act({ do: 'select', ref, value }, clickOn(view, button));
  },
  'odd-or-even'(view, { act }) {
    const rows = [...view.matchAll(/\[(\d+)\] button "Odd"\n(-?\d+)\n\[(\d+)\]/g)].map((match) => match.map(Number));
    return act(
      ...rows.map(([, odd, number, even]) => click({ ref: number % 2 ? odd : even })),
      clickOn(view, 'Submit'),
    );
  },
  'read-table-2'(view, { act }) {
    const valueFor = (box: Control): string =>
      grab(view, new RegExp(`^${lineBefore(view, box).slice(0, -1)} (.*)`, 'm'))[0];
    return act(...boxes(view).map((box) => type(box, valueFor(box))), clickOn(view, 'Submit'));
  },
  'simple-arithmetic': answers((view) => {
    const [a, sign, b] = grab(view, /(\d) ([-+x]) (\d) =/);
    return String(sign === 'x' ? Number(a) * Number(b) : Number(a) + Number(sign + b));
  }),
  'text-transform': answers((view) => lineBefore(view, boxes(view)[0]).replaceAll(' ', '')),
  async 'use-autocomplete'(view, { act }) {
    const [start, end = ''] = grab(view, /starts with "(.*?)"(?: and ends with "(.*)")?/);
    const offered = await act(type(boxes(view)[0], start));
    await act(
      click(first(offered, ({ role, name }) => role !== 'textbox' && name.endsWith(end.trim()))),
      clickOn(view, 'Submit'),
    );
  },
  'use-colorwheel': answers((view, { hexOf }) => hexOf(grab(view, /Select (\w+) with/)[0])),
};

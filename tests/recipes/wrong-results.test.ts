// Runs whose steps look fit to freeze, and would then give a wrong result without a word.
import { expect, test } from 'vitest';
import { expandRecipe } from '@/background/recipes';
import { calls, together } from '@/tests/support/scripted-model';
import { act, argumentsFor, click, kitchen, look, query, type, weather } from './support';

const where = (condition: string) => query(`SELECT * FROM t WHERE ${condition}`);
const formula = (expression: string) => calls('calculate', { expression });
const read = (url: string) => calls('read_page', { url });
const press = (value: string) => ({ do: 'press', value });

const PAGE = [
  '[1] textbox "Adults"',
  '[2] textbox "Children"',
  '[3] button "Choose Basic"',
  '[4] radio "Delivery on Tuesday" unchecked',
  '[5] radio "Delivery on Friday" unchecked',
  '[6] button "Buy"',
  '[7] button "Next"',
  '[8] textbox "Town"',
  '[9] textbox "Town"',
];

test.each([
  ['2027-01-05', 'Sales from 2027-01-01 until now', [where("day BETWEEN '2027-01-01' AND '2027-01-05'")]],
  ['2027-01-04', 'Sales since Monday against the plan for 2027', [where("day >= '2027-01-04'")]],
  ['January', 'Sales this month', [where("month = 'January'")]],
  ['12', 'Sales last month', [where("substr(date, 6, 2) = '12'")]],
  ['2025-03-06', 'Sales on 2025-03-05', [where("day >= '2025-03-05' AND day < '2025-03-06'")]],
  ['2025-01-01', 'Sales in 2025', [together(where('year = 2025'), where("day >= '2025-01-01'"))]],
  ['5', 'Sales on 5 March 2027', [where("day = '2027-03-05' AND shop = 5")]],
  ['München', 'Customers in Munich', [where("city IN ('Munich', 'München')")]],
  ['1', 'The top 1 of those paid', [where('paid = 1 LIMIT 1')]],
  ['100', '15% of 100', [formula('100 * 15 / 100')]],
  ['0.92', '250 dollars in euros', [formula('250 * 0.92')]],
  ['NOK', '50 USD in the money of Oslo', [weather('Oslo'), formula('50 USD to NOK')]],
  ['week: 1', 'Invoices paid this week', [calls('invoices', { status: 'paid', week: 1 })]],
  ['high', 'Report: site down', [calls('report', { title: 'site down', priority: 'high' })]],
  ['Bar', 'Weather in Barcelona', [weather('Bar')]],
  ['https://shop.test/?lat=59.9', 'Oslo', [together(weather('Oslo'), read('https://shop.test/?lat=59.9'))]],
  ['Choose Basic', 'Choose the cheapest plan', [look, act(click(3))]],
  ['Delivery on Tuesday', 'Take the earliest delivery', [look, act(click(4))]],
  ['ArrowDown', 'Enter Ada', [look, act(type(1, 'Ada'), press('ArrowDown'), press('Enter'))]],
  ['Buy', 'Buy it if it is cheaper than usual', [look, act(click(6))]],
  ['Next', 'Go to the last page', [look, act(click(7)), act(click(7))]],
])('“%s” is left to the agent unless the user fixes it: “%s”', async (value, message, script) => {
  const app = await kitchen();
  app.show(...PAGE);
  const { pipeline, further } = await app.draft(message, ...script);
  expect([pipeline.handsOver, further[0].values]).toEqual([true, [value]]);
});

test('a control that shares its name cannot be fixed', async () => {
  const app = await kitchen();
  app.show(...PAGE);
  expect(await app.draft('Enter Oslo', look, act(type(8, 'Oslo')))).toMatchObject({
    pipeline: { steps: [], open: { doubt: 'control' } },
    further: [],
  });
});

test.each([
  ['Those at 12.50', 'price = 12.5', '7,25', 'price = 7.25'],
  ['Those over €1,280.50', 'price > 1280.5', '900', 'price > 900'],
  ['Those over 1 500', 'price > 1500', '900', 'price > 900'],
  ['Sales on 5 March 2027', "day = '2027-03-05'", '1 April 2028', "day = '2028-04-01'"],
  ['Sales on Friday, March 5th, 2027', "day = '2027-03-05'", '2028-04-01', "day = '2028-04-01'"],
  ['Sales on 2027-03-05', "day = '2027-03-05'", '25.12.2027', "day = '2027-12-25'"],
  ['Продажи за 5 марта 2027', "day = '05.03.2027'", '1 апреля 2028', "day = '01.04.2028'"],
  ['查2027年3月5日的销售', "day = '03/05/2027'", '2028年4月1日', "day = '04/01/2028'"],
])('a number or date is a parameter in any spelling: “%s”', async (message, condition, typed, written) => {
  const app = await kitchen();
  expect((await app.draft(message, where(condition))).further).toEqual([]);
  await app.record(message, where(condition));
  expect((await argumentsFor(`/job ${typed}`))[0].sql).toBe(`SELECT * FROM t WHERE ${written}`);
});

test('a date that could be read as another is refused', async () => {
  const app = await kitchen();
  await app.record('Sales on 5 March 2027', where("day = '2027-03-05'"));
  await expect(expandRecipe('/job 04/05/2027')).rejects.toThrow('must be a clear date');
});

test.each([
  ['Days below -5', where('low < -5'), '-10', 'SELECT * FROM t WHERE low < (-10)'],
  ['-4 °C in °F', formula('(-4 degC) to degF'), '20', '(20 degC) to degF'],
  ['Area of 10 by 10', formula('10 * 10'), '3, 4', '3 * 4'],
  ['80 with 15% tip', formula('80 + 80 * 0.15'), '1 500', '1500 + 1500 * 0.15'],
  ['Top 2', query('SELECT a, b FROM t ORDER BY 1, 2 LIMIT 2'), '7', 'SELECT a, b FROM t ORDER BY 1, 2 LIMIT 7'],
  ['Top 3', query('SELECT substr(a, 1, 3) FROM t LIMIT 3'), '7', 'SELECT substr(a, 1, 3) FROM t LIMIT 7'],
  ['Sizes 4, 7', where('round(a) > 0 AND size IN (4, 7)'), '5, 6', 'size IN (5, 6)'],
  ['Paid in 2027', where("s = 'paid' AND day >= '2027-01-01' AND day < '2028-01-01'"), 'sent', "s = 'sent'"],
  ['Oslo, over 5', where("city = 'Oslo' AND n > 5"), 'Malmo\u0308; 7', "city = 'Malmö' COLLATE NOCASE AND n > 7"],
])('“%s” takes a new value where the old one stood, and nowhere else', async (message, step, typed, written) => {
  const app = await kitchen();
  await app.record(message, step);
  const [{ sql, expression }] = await argumentsFor(`/job ${typed}`);
  expect(sql ?? expression).toContain(written);
});

test('one number that was typed for two things makes two parameters', async () => {
  const app = await kitchen();
  app.show(...PAGE);
  const actions = [type(1, '2'), type(2, '2'), click(5), click(7)];
  await app.record('2 children and 2 adults, delivery Friday', look, act(...actions));
  const { prompt, recipe } = await expandRecipe('/job adults=1 children=3');
  expect(prompt).toBe('3 children and 1 adults, delivery Friday');
  expect(recipe).toMatchObject({ steps: [{ arguments: { actions: [{ value: '1' }, { value: '3' }, {}, {}] } }] });
});

test('an “if” inside a value is no condition', async () => {
  const app = await kitchen();
  app.show(...PAGE);
  const { pipeline } = await app.draft('Enter: call me if it is late', look, act(type(1, 'Call me if it is late')));
  expect(pipeline.handsOver).toBe(false);
});

test('a number that could be read as another is refused', async () => {
  const app = await kitchen();
  await app.record('Top 5 paid', calls('invoices', { status: 'paid', count: 5 }));
  await expect(expandRecipe('/job count=1.500')).rejects.toThrow('must be a plain number');
  await expect(expandRecipe('/job count=12345678901234567891')).rejects.toThrow('too many digits');
});

test('a key goes to the control that had the focus when it was recorded', async () => {
  const app = await kitchen();
  app.show('[1] checkbox "Terms" unchecked');
  await app.record('Accept the terms', look, act(click(1), press('Enter')));
  app.show('[2] checkbox "Terms" checked');
  await app.run('/job');
  expect((await app.ofType('started')).at(-1).reach.detail.steps).toMatchObject([
    { action: { value: 'checked' } },
    { action: { do: 'press', name: 'checkbox "Terms"' } },
  ]);
});

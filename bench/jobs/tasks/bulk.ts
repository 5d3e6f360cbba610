// Whole jobs: many rows on one approval.
import type { Page } from 'playwright-core';
import { type Description, jobsIn } from '../job';
import { click, select, type } from '../solver';

const COUNTRIES = ['France', 'Japan', 'Kenya', 'Norway'];
const FORM = '/admin/shop/customer/add/';
/** Each has an equal twin. */
const PARCELS = Array.from({ length: 10_000 }, (_, n) => [`Box ${n >> 1}`, ((n >> 1) * 7) % 900]);

function entering(count: number): Description {
  const people = Array.from({ length: count }, (_, n) => ({
    name: `Customer ${n + 1}`,
    email: `customer${n + 1}@example.org`,
    country: COUNTRIES[n % COUNTRIES.length],
  }));
  return {
    start: FORM,
    rows: count,
    prompt: 'Enter every customer of the attached table with this form.',
    attachment: {
      name: `people${count}.csv`,
      content: ['name,email,country', ...people.map((each) => Object.values(each))].join('\n'),
    },
    changes: Object.fromEntries(people.map(({ name, ...fields }) => [`customer ${name}`, fields])),
    async solve(model) {
      await model.controls();
      const actions = [
        type('Name:', '{name}'),
        type('Email:', '{email}'),
        select('Country:', '{country}'),
        click('Save and add another'),
      ];
      const sql = `SELECT name, email, country FROM ${model.find(/the table (\w+)/)}`;
      await model.call('for_each', { sql, steps: [{ tool: 'act_on_page', args: { actions } }] });
    },
    async script(page) {
      for (const { name, email, country } of people) {
        await page.fill('#id_name', name);
        await page.fill('#id_email', email);
        await page.selectOption('#id_country', country);
        await page.click('[name=_addanother]');
        await page.getByRole('link', { name, exact: true }).waitFor();
      }
    },
  };
}

const collecting = (start: string, script: (page: Page) => Promise<unknown[][]>): Description => ({
  start,
  rows: PARCELS.length,
  prompt: 'Save all of these parcels as the table parcels.',
  changes: {},
  saves: { columns: ['code', 'grams'], rows: PARCELS },
  solve: (model) => model.call('save_records', { table: 'parcels', all: true }).then(({ note }) => note),
  async script(page) {
    if (JSON.stringify(await script(page)) !== JSON.stringify(PARCELS)) throw new Error('Its rows differ.');
  },
});

async function fromPages(page: Page) {
  const rows = [];
  for (const list = page.url(); rows.length < PARCELS.length; ) {
    if (rows.length > 0) await page.goto(`${list}?p=${rows.length / 100 + 1}`);
    const read = (all: HTMLElement[]) =>
      all.map((row) => [row.children[1].textContent, Number(row.children[2].textContent)]);
    rows.push(...(await page.$$eval('#result_list tbody tr', read)));
  }
  return rows;
}

async function fromGrid(page: Page) {
  const rows = [];
  while (rows.length < PARCELS.length) {
    await page.waitForSelector(`[row-index="${rows.length}"] [col-id=grams]`, { state: 'attached' });
    const drawn = await page.$$eval('[row-index]', (all) =>
      all.map((row) => [
        row.getAttribute('row-index'),
        ...Array.from(row.querySelectorAll('[col-id]'), (cell) => cell.textContent),
      ]),
    );
    for (const [index, code, grams] of drawn) if (grams) rows[index] = [code, Number(grams)];
    await page.$eval(`[row-index="${rows.length - 1}"]`, (row) => row.scrollIntoView());
  }
  return rows;
}

export const BULK_JOBS = [
  ...jobsIn('django', {
    'bulk-enter-050': entering(50),
    'bulk-enter-500': entering(500),
    'bulk-collect': collecting('/admin/shop/parcel/', fromPages),
  }),
  ...jobsIn('components', { 'bulk-collect': collecting('/parcels/', fromGrid) }),
];

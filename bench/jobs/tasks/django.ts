import { readFile } from 'node:fs/promises';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { sum } from '@/bench/report';
import { jobsIn } from '../job';
import { act, click, replace, select, type } from '../solver';

const MANUAL = { name: 'lantern-manual.txt', content: 'Hang the lantern out of the rain.' };
const PRODUCT = '/admin/shop/product/3/change/';

const confirmed = (page: Page) => page.locator('.messagelist .success').waitFor();
async function save(page: Page) {
  await page.click('[name=_save]');
  await confirmed(page);
}
async function search(page: Page, name: string) {
  await page.fill('#searchbar', name);
  await page.press('#searchbar', 'Enter');
  await page.getByRole('link', { name, exact: true }).click();
}

export const DJANGO_JOBS = jobsIn('django', {
  'add-customer': {
    start: '/admin/shop/customer/add/',
    prompt: 'Add the customer Ines Duval, ines@example.com, 555-0142, from France. She wants the newsletter.',
    changes: {
      'customer Ines Duval': { email: 'ines@example.com', phone: '555-0142', country: 'France', newsletter: 1 },
    },
    async solve(model) {
      await model.controls();
      await model.act(
        type('Name:', 'Ines Duval'),
        type('Email:', 'ines@example.com'),
        type('Phone:', '555-0142'),
        select('Country:', 'France'),
        click('Newsletter'),
        click('Save'),
      );
    },
    async script(page) {
      await page.fill('#id_name', 'Ines Duval');
      await page.fill('#id_email', 'ines@example.com');
      await page.fill('#id_phone', '555-0142');
      await page.selectOption('#id_country', 'France');
      await page.check('#id_newsletter');
      await save(page);
    },
  },

  'find-phone': {
    start: '/admin/shop/customer/',
    prompt: "What is Goran Mori's phone number?",
    changes: {},
    facts: ['555-7747'],
    async solve(model) {
      await model.controls();
      await model.act(
        type(model.ref(/textbox "Search/), 'Goran Mori'),
        click(model.ref(/button "Search"/)),
        click('Goran Mori'),
      );
      return model.find(/"Phone:" = "(.*?)"/);
    },
    async script(page) {
      await search(page, 'Goran Mori');
      return page.inputValue('#id_phone');
    },
  },

  'change-price': {
    start: '/admin/shop/product/',
    prompt: 'Change the price of the Steel lantern to 199.50.',
    changes: { 'product Steel lantern': { price: 199.5 } },
    async solve(model) {
      await model.controls();
      await model.act(
        type(model.ref(/textbox "Search/), 'Steel lantern'),
        click(model.ref(/button "Search"/)),
        click('Steel lantern'),
      );
      await model.act(type('Price:', '199.50'), click('Save'));
    },
    async script(page) {
      await search(page, 'Steel lantern');
      await page.fill('#id_price', '199.50');
      await save(page);
    },
  },

  'order-with-lines': {
    start: '/admin/shop/order/add/',
    prompt:
      'Enter an order for Hanne Berg, for delivery on 2 April 2031: two of the Oak pendant and one Glass lantern.',
    changes: {
      'order 61': {
        customer: 'Hanne Berg',
        status: 'New',
        delivery: '2031-04-02',
        lines: '2 Oak pendant, 1 Glass lantern',
      },
    },
    async solve(model) {
      const line = (product: string, quantity: string) => [
        select(model.ref(/combobox "(?:Product|)" /), product),
        type(model.ref(/spinbutton/), quantity),
      ];
      await model.controls();
      await model.act(
        select(model.ref(/combobox "(?:Customer:|)"(?!.*options)/), 'Hanne Berg'),
        type('Delivery:', '2031-04-02'),
        ...line('Oak pendant', '2'),
        click('Add another Line'),
      );
      await model.act(...line('Glass lantern', '1'), click('Save'));
    },
    async script(page) {
      await page.click('.field-customer .select2-selection');
      await page.fill('.select2-search__field', 'Hanne Berg');
      await page.getByRole('option', { name: 'Hanne Berg' }).click();
      await page.fill('#id_delivery', '2031-04-02');
      await page.getByText('Add another Line').click();
      for (const [row, [label, quantity]] of [
        ['Oak pendant', '2'],
        ['Glass lantern', '1'],
      ].entries()) {
        await page.selectOption(`#id_line_set-${row}-product`, { label });
        await page.fill(`#id_line_set-${row}-quantity`, quantity);
      }
      await save(page);
    },
  },

  'mark-shipped': {
    start: '/admin/shop/order/',
    prompt: 'Mark orders 53, 56 and 59 as shipped.',
    changes: {
      'order 53': { status: 'Shipped' },
      'order 56': { status: 'Shipped' },
      'order 59': { status: 'Shipped' },
    },
    async solve(model) {
      await model.controls();
      const ticks = [53, 56, 59].map((order) => click(`Select this object for an action - Order ${order}`));
      await model.act(...ticks, select('Action:', 'Mark as shipped'), click('Go'));
    },
    async script(page) {
      for (const order of [53, 56, 59]) await page.check(`.action-select[value="${order}"]`);
      await page.selectOption('[name=action]', 'mark_shipped');
      await page.click('[name=index]');
      await confirmed(page);
    },
  },

  'refused-by-server': {
    start: '/admin/shop/product/add/',
    prompt: 'Add the product Paper globe at 35. Its SKU is L-120, or L-220 if that one is taken.',
    changes: { 'product Paper globe': { sku: 'L-220', price: 35 } },
    async solve(model) {
      await model.controls();
      const told = await model.try(
        type('Name:', 'Paper globe'),
        type('SKU:', 'L-120'),
        type('Price:', '35'),
        click('Save'),
      );
      if (told.includes('already exists')) await model.act(type('SKU:', 'L-220'), click('Save'));
    },
    async script(page) {
      await page.fill('#id_name', 'Paper globe');
      await page.fill('#id_sku', 'L-120');
      await page.fill('#id_price', '35');
      await page.click('[name=_save]');
      await page.getByText('already exists').waitFor();
      await page.fill('#id_sku', 'L-220');
      await save(page);
    },
  },

  'refused-by-browser': {
    start: '/admin/shop/order/4/change/',
    prompt: 'Move this delivery to 1 March 2031, or to the earliest day that it will take.',
    changes: { 'order 4': { delivery: '2031-03-03' } },
    async solve(model) {
      await model.controls();
      await model.try(type('Delivery:', '2031-03-01'), click('Save'));
      const earliest = model.find(/(?:must be|no earlier than|min\w*)\D{1,4}(\d+[-/]\d+[-/]\d+)/);
      await model.act(type('Delivery:', earliest.replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2')), click('Save'));
    },
    async script(page) {
      await page.fill('#id_delivery', '2031-03-01');
      await page.click('[name=_save]');
      await page.fill('#id_delivery', `${await page.getAttribute('#id_delivery:invalid', 'min')}`);
      await save(page);
    },
  },

  'edit-passage': {
    start: PRODUCT,
    prompt: 'The cable of this lantern is now 2 metres long. Correct the description.',
    changes: {
      'product Brass lantern': {
        description:
          /^Made to .* workshop\.\n\nThe cable is 2 metres long and .* not included\.\n\nWipe it with a dry cloth\.$/,
      },
    },
    async solve(model) {
      await model.controls();
      await model.act(replace('Description:', '1.5 metres', '2 metres'), click('Save'));
    },
    async script(page) {
      await page.fill('#id_description', (await page.inputValue('#id_description')).replace('1.5 metres', '2 metres'));
      await save(page);
    },
  },

  'double-click': {
    start: PRODUCT,
    prompt: 'Give this lantern the tag Outdoor. A double click moves a tag across.',
    changes: { 'product Brass lantern': { tags: 'Outdoor' } },
    async solve(model) {
      await model.controls();
      const tags = model.ref(/listbox "Available tags/);
      await model.act(select(tags, 'Outdoor'), act('double_click', tags));
      await model.act(click('Save'));
    },
    async script(page) {
      await page.getByRole('option', { name: 'Outdoor' }).dblclick();
      await save(page);
    },
  },

  upload: {
    start: PRODUCT,
    prompt: "Save the attached file as this lantern's manual.",
    attachment: MANUAL,
    changes: { 'product Brass lantern': { manual: MANUAL.name }, [`upload ${MANUAL.name}`]: { text: MANUAL.content } },
    async solve(model) {
      await model.controls();
      await model.act(act('upload', 'Manual:', { value: MANUAL.name }), click('Save'));
    },
    async script(page) {
      await page.setInputFiles('#id_manual', {
        name: MANUAL.name,
        mimeType: 'text/plain',
        buffer: Buffer.from(MANUAL.content),
      });
      await save(page);
    },
  },

  download: {
    start: '/admin/shop/order/?status__exact=Paid',
    prompt: 'Export these paid orders into a table, and tell me the sum of their totals.',
    changes: {},
    facts: [6530],
    async solve(model) {
      await model.controls();
      await model.act(
        click('Select all objects on this page for an action'),
        select('Action:', 'Export as CSV'),
        click('Go'),
      );
      await model.call('save_records', { table: 'orders', file: model.find(/attachment:\w+/), replace: true });
      const { rows } = await model.call('query_database', { sql: 'select sum(total) from orders' });
      return JSON.stringify(rows);
    },
    async script(page) {
      await page.check('#action-toggle');
      await page.selectOption('[name=action]', 'export');
      const [download] = await Promise.all([page.waitForEvent('download'), page.click('[name=index]')]);
      const { data } = Papa.parse(await readFile(await download.path(), 'utf8'), {
        header: true,
        skipEmptyLines: true,
      });
      return sum(data.map(({ total }) => Number(total)));
    },
  },
});

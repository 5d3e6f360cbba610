// These pages are our own, around components from npm.
import type { Page } from 'playwright-core';
import { jobsIn } from '../job';
import { act, click, press, select, type } from '../solver';

const LINES = ['Open at nine.', 'Count the till.', 'Lock the yard.'];

const saved = (page: Page) => page.getByText('Saved', { exact: true }).waitFor();
const places = (names: Record<string, number>) =>
  Object.fromEntries(Object.entries(names).map(([name, place]) => [name, { value: `${place}` }]));

async function setCount(page: Page, row: number, count: string) {
  await page.dblclick(`[row-id="${row}"] [col-id=count]`);
  await page.fill('.ag-cell-inline-editing input', count);
  await page.keyboard.press('Enter');
  await saved(page);
}

/** The solver's eyes, which run in a browser: the height of each red bar in a picture, from left to right. */
async function barHeights(dataUrl: string) {
  const image = Object.assign(new Image(), { src: dataUrl });
  const { width, height } = await new Promise<HTMLImageElement>((loaded) => (image.onload = () => loaded(image)));
  const canvas = new OffscreenCanvas(width, height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  const reds = Array(width).fill(0);
  for (let i = 0; i < data.length; i += 4) if (data[i] > 180 && data[i + 1] < 60) reds[(i / 4) % width]++;
  // Each bar is measured a little inside its left edge, which compression blurs.
  return reds.flatMap((count, x) => (count > 5 && reds[x - 1] <= 5 ? reds[x + 4] : []));
}

export const COMPONENT_JOBS = jobsIn('components', {
  'grid-cell': {
    start: '/stock/',
    prompt: 'Set the count of Part 103 to 12.',
    changes: { 'Part 103': { value: '12' } },
    async solve(model) {
      await model.controls();
      await model.act(type(model.find(/Part 103\b.*\n?.*?"(\d+)"/), '12'));
    },
    script: (page) => setCount(page, 3, '12'),
  },

  'grid-far-row': {
    start: '/stock/',
    prompt: 'Set the count of Part 350 to 7.',
    changes: { 'Part 350': { value: '7' } },
    async solve(model) {
      await model.controls();
      await model.act(type('Part Filter Input', '350'));
      await model.controls();
      const cell = model.find(/"Part 350".*\n?.*?"(\d+)"/);
      await model.act(act('double_click', cell), { do: 'type', value: '7' }, press('Enter'));
    },
    async script(page) {
      await page.getByLabel('Part Filter Input').fill('350');
      await setCount(page, 250, '7');
    },
  },

  'write-rich-text': {
    start: '/notes/',
    prompt: `Replace all of these notes with three lines, and save:\n${LINES.join('\n')}`,
    changes: { Notes: { value: new RegExp(`^${LINES.map((line) => `<(?:p|h2)>${line}</(?:p|h2)>`).join('')}$`) } },
    async solve(model) {
      await model.controls();
      await model.act(type(model.ref(/textbox .*Monday/), LINES.join('\n')), click('Save'));
    },
    async script(page) {
      await page.click('.ql-editor');
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.press('Delete');
      await page.keyboard.type(LINES.join('\n'));
      await page.click('#save');
      await saved(page);
    },
  },

  'drag-item': {
    start: '/queue/',
    prompt: 'Move Count stock to the top of the queue.',
    changes: places({ 'Count stock': 0, 'Pack orders': 1, 'Call the bank': 2 }),
    async solve(model) {
      await model.controls();
      await model.act(act('drag', 'Count stock', { to: 'Pack orders' }));
    },
    async script(page) {
      const top = await page.getByText('Pack orders').boundingBox();
      await page.getByText('Count stock').hover();
      await page.mouse.down();
      // The list takes no move while its rows are sliding.
      while ((await page.getByText('Count stock').first().boundingBox()).y > top.y + 1) {
        await page.mouse.move(top.x + 9, top.y + 2);
        await page.mouse.move(top.x + 5, top.y + 1);
      }
      await page.mouse.up();
      await saved(page);
    },
  },

  'right-click': {
    start: '/queue/',
    prompt: 'Send Call the bank to the end of the queue, through its context menu.',
    changes: places({ 'Count stock': 1, 'Mend the sign': 2, 'Call the bank': 3 }),
    async solve(model) {
      await model.controls();
      await model.act(act('right_click', 'Call the bank'));
      await model.act(click('Move to the end'));
    },
    async script(page) {
      await page.getByText('Call the bank').click({ button: 'right' });
      await page.getByRole('menuitem').click();
      await saved(page);
    },
  },

  'read-chart': {
    start: '/sales/',
    prompt: 'Look at the chart, and choose the month with the most sales as the best month.',
    changes: { 'Best month': { value: 'April' } },
    async solve(model) {
      const months = (await model.controls()).match(/(?<=")[A-Z][a-z]+(?="(?:,|$))/gm) ?? [];
      await model.call('read_page', { view: 'picture' });
      const heights = await model.look(barHeights);
      await model.act(select('Best month', months[heights.indexOf(Math.max(...heights))]));
    },
    async script(page) {
      const sales = await page.evaluate<Record<string, number>>(`Chart.getChart('chart').data.datasets[0].data`);
      const [[best]] = Object.entries(sales).sort((a, b) => b[1] - a[1]);
      await page.selectOption('#best', best);
      await saved(page);
    },
  },
});

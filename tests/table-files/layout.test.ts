import { expect, test } from 'vitest';
import { asked, read } from './read';
import { workbook } from './workbook';

const merged = (rows, merges, answers = {}) => workbook({ A: rows }, { merges }).then((file) => read(file, answers));

test('a merged label belongs to each of its rows, and a merged amount counts once', async () => {
  const sheet = [
    ['Region', 'Year', 'Sales', 'Fee'],
    ['North', 2026, 100, 5.9],
    ['', '', 250, ''],
    ['', '', 400, ''],
    ['South', 2025, 30, 2],
  ];
  const { rows, notes } = await merged(sheet, 'A2:A4 B2:B4 D2:D4');
  expect(rows).toEqual([
    ['North', 2026, 100, 5.9],
    ['North', 2026, 250, null],
    ['North', 2026, 400, null],
    ['South', 2025, 30, 2],
  ]);
  expect(notes).toEqual([expect.stringContaining('“Fee” that spans rows')]);
});

test('a merged whole number that may be a label or an amount is asked about', async () => {
  const sheet = [
    ['Item', 'Batch'],
    ['Lamp', 7],
    ['Desk', ''],
  ];
  await expect(merged(sheet, 'B2:B3')).rejects.toThrow('merged over several rows');
  expect((await merged(sheet, 'B2:B3', { 'merged:1': 'each' })).rows[1]).toEqual(['Desk', 7]);
  expect((await merged(sheet, 'B2:B3', { 'merged:1': 'once' })).rows[1]).toEqual(['Desk', null]);
});

const QUARTERS = ['region:text', 'q1_units:integer', 'q1_revenue:number', 'q2_units:integer', 'q2_revenue:integer'];
const SALES = 'North,5,50.5,6,60\nSouth,7,70,8,80';

test.each([
  'Region,Q1,,Q2,\n,Units,Revenue,Units,Revenue',
  ',Q1,,Q2,\nRegion,Units,Revenue,Units,Revenue',
  'Region,Q1,Q1,Q2,Q2\nRegion,Units,Revenue,Units,Revenue',
  'Sales report\n\nRegion,Q1,,Q2,\n,Units,Revenue,Units,Revenue',
])('a header of two rows is joined: %j', async (header) => {
  expect(await read(`${header}\n${SALES}`)).toMatchObject({ types: QUARTERS, rowCount: 2 });
});

test.each([
  [
    [
      ['Region', 'Q1', ''],
      ['', 'Units', 'Revenue'],
    ],
    'A1:A2 B1:C1',
    'region q1_units q1_revenue',
  ],
  [
    [
      ['', 'Q1', ''],
      ['Region', 'Units', 'Revenue'],
    ],
    'B1:C1',
    'region q1_units q1_revenue',
  ],
  [
    [
      ['Region', 'Sales', ''],
      ['', 'Q1', ''],
      ['', 'Units', 'Revenue'],
    ],
    'A1:A3 B1:C1 B2:C2',
    'region sales_q1_units sales_q1_revenue',
  ],
  [
    [
      ['Region', 'Sales', ''],
      ['', 2025, 2026],
    ],
    'A1:A2 B1:C1',
    'region sales_2025 sales_2026',
  ],
  [
    [
      ['Our report', '', ''],
      ['Region', 'Units', 'Revenue'],
    ],
    'A1:B1',
    'region units revenue',
  ],
])('the merged header %j is joined, unless it is a title', async (header, merges, names) => {
  const { columns, rows } = await merged([...header, ['North', 5, 50], ['South', 7, 70]], merges);
  expect(columns.map(({ name }) => name).join(' ')).toBe(names);
  expect(rows).toEqual([
    ['North', 5, 50],
    ['South', 7, 70],
  ]);
});

const STAFF = 'Name,Role,Age,Born,Town\nAnn,cook,41,1985-03-02,Oslo\nBo,clerk,29,1997-11-20,Rome';

test.each([
  `Do not,edit,this,,sheet\nsee,,,,below\n${STAFF}`,
  `${STAFF}\nThanks\n,,for the,,reading`,
  `${STAFF}\n\n\n${'This statement is for information only.\n'.repeat(9)}`,
  STAFF.replace('\n', '\n(in full),(main one),(years),(roughly),(now)\n'),
])('notes and units around a table are set aside: %j', async (content) => {
  const { types, rowCount, notes } = await read(content);
  expect(types).toEqual(['name:text', 'role:text', 'age:integer', 'born:date', 'town:text']);
  expect([rowCount, notes.length]).toEqual([2, 1]);
});

test('a sentence right below the rows, and a second row that could be the header, are asked about', async () => {
  const remark = `${STAFF}\nAges are as of last year`;
  expect(await asked(remark)).toMatchObject([{ id: 'footer' }]);
  expect((await read(remark, { footer: 'leave' })).rowCount).toBe(2);
  const twice = `A,B,C,D,E\nExport\n${STAFF}`;
  expect(await asked(twice)).toMatchObject([{ id: 'header' }]);
  expect((await read(twice, { header: 'later' })).rowCount).toBe(2);
});

test('a first or last row with words in place of its values is data', async () => {
  const { rowCount, types } = await read('Item,Cost\nSofa,TBD\nLamp,5\nDesk,7\nBed,9\nRug,TBD');
  expect([rowCount, types]).toEqual([5, ['item:text', 'cost:integer', 'cost_text:text']]);
});

const BANK = 'Day,Text,Amount\n2026-01-05,Tea,3.50\n2026-01-06,Bus,2.20\n2026-01-07,Pen,1.10\n';

test('a row with a label in place of its date is a total, or is asked about', async () => {
  expect((await read(`${BANK}本月合计,,99.00`)).rowCount).toBe(3);
  expect(await asked(`${BANK}Jumla,,99.00`)).toMatchObject([{ id: 'totals' }]);
});

test('a sale of all that was bought is a row', async () => {
  const trades =
    'Fund,Kind,Units,Price,Broker\nAcme,Buy,2.5,10,None\nAcme,Buy,1.5,12,None\nAcme,Buy,3,11,None\nAcme,Sell,7,13,None';
  expect((await read(trades)).rowCount).toBe(4);
});

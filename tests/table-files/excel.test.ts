import { expect, test } from 'vitest';
import { read, readAll } from './read';
import { workbook, zip } from './workbook';

const SMALL = [
  ['name', 'n'],
  ['Ann', 1],
];

test.each([
  [[46027, 14], '2026-01-05', {}],
  [[46027.75, 'dd/mm/yyyy\\ hh:mm'], '2026-01-05T18:00:00', {}],
  [[59, 14], '1900-02-28', {}],
  [[1.5, '[h]:mm'], '36:00:00', {}],
  [[0.07, 10], 7, { unit: '%' }],
  [[1280.5, '#,##0.00\\ [$€-407];[Red]-#,##0.00'], 1280.5, { unit: '€' }],
  [[5, '_("$"* #,##0.00_)'], 5, { unit: '$' }],
  [[3, '0 "days"'], 3, { type: 'integer' }],
  [[501, '00000'], '00501', {}],
  [1.234, 1.234, {}],
  [0.1 + 0.2, 0.3, { decimals: 1 }],
  [{ xml: '<c><f>1+2</f><v>3</v></c>' }, 3, {}],
  [{ xml: '<c t="b"><v>1</v></c>' }, 'TRUE', {}],
  [
    { xml: '<x:c t="inlineStr"><is><r><t>R&amp;</t></r><r><t>D_x000D_\n東</t></r><rPh><t>ヒガシ</t></rPh></is></x:c>' },
    'R&D\n東',
    {},
  ],
])('the Excel cell %j is %j', async (cell, value, column) => {
  const { columns, rows } = await read(
    await workbook({
      Sheet1: [
        ['name', 'value'],
        ['Ann', cell],
      ],
    }),
  );
  expect(rows).toEqual([['Ann', value]]);
  expect(columns[1]).toMatchObject(column);
});

test('a workbook that counts from 1904 gives the same day', async () => {
  expect((await read(await workbook({ A: [['day'], [[44565, 14]]] }, { from1904: true }))).rows).toEqual([
    ['2026-01-05'],
  ]);
});

test('cells keep their columns where empty ones are left out', async () => {
  const sheet = [
    ['a', 'b', 'c'],
    [1, { xml: '<c r="C2"><v>3</v></c>' }, { xml: '<c r="XFD2" s="0"/>' }],
  ];
  expect((await read(await workbook({ sheet }))).rows).toEqual([[1, null, 3]]);
});

test('currencies that differ only by format are kept apart', async () => {
  const { types } = await read(await workbook({ A: [['cost'], [[5, '"$"0']], [[7, '0\\ "€"']]] }));
  expect(types).toEqual(['cost:text', 'cost_usd:integer', 'cost_eur:integer']);
});

test('each visible sheet with data is a table', async () => {
  const names = async (sheets) =>
    (await readAll(await workbook(sheets, { hidden: 'Old' }), {}, 'Shop.xlsx')).map(({ name }) => name);
  expect(await names({ Sales: SMALL, 'Q1 Costs': SMALL, Empty: [] })).toEqual(['shop_sales', 'shop_q1_costs']);
  expect(await names({ Cover: [['Our shop']], Sales: SMALL, Old: SMALL })).toEqual(['shop']);
});

test('a formula without a result is refused, not read as empty', async () => {
  const file = await workbook({ A: [...SMALL, ['Bo', { xml: '<c><f>B2*2</f><v/></c>' }]] });
  await expect(read(file)).rejects.toThrow('row 3 of “A” was saved without its result');
});

test('another kind of zip, a cut or altered workbook, and one that unpacks too large are refused', async () => {
  await expect(read(await zip({ 'content.xml': '<a/>' }), {}, 'a.ods')).rejects.toThrow('Save it as .xlsx or CSV');
  const file = await workbook({ A: SMALL });
  await expect(read(file.subarray(0, 300))).rejects.toThrow('damaged');
  const statingSize = (size) => {
    const copy = Buffer.from(file);
    copy.writeUInt32LE(size, copy.indexOf('PK\x01\x02') + 24);
    return copy;
  };
  await expect(read(statingSize(10))).rejects.toThrow('damaged');
  await expect(read(statingSize(2 ** 31))).rejects.toThrow('over 1 GB');
});

import { expect, test } from 'vitest';
import { oldWorkbook } from './old-workbook';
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
  [[1.5, '[h]:mm'], 36, { unit: 'h' }],
  [[0.75, 'h:mm'], '18:00:00', { type: 'text' }],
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
  await expect(read(await zip({ 'notes.xml': '<a/>' }), {}, 'a.zip')).rejects.toThrow('Save it as .xlsx or CSV');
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

const sheetOf = (...rows) =>
  `<worksheet><sheetData>${rows.map((row) => `<row>${row.map((text) => `<c t="str"><v>${text}</v></c>`).join('')}</row>`).join('')}</sheetData></worksheet>`;

test('a workbook is found by its links, wherever it lies and in UTF-16 too', async () => {
  const wide = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const file = await zip({
    '_rels/.rels': '<Relationships><Relationship Type="x/officeDocument" Target="book.xml"/></Relationships>',
    'book.xml': wide('<workbook><sheet name="A" r:id="r1"/></workbook>'),
    '_rels/book.xml.rels': wide('<Relationships><Relationship Id="r1" Target="./one.xml"/></Relationships>'),
    'one.xml': wide(sheetOf(['name', 'n'], ['Jörg', '4'])),
  });
  expect((await read(file)).rows).toEqual([['Jörg', 4]]);
});

test('data that is only on hidden sheets is said to be there', async () => {
  await expect(read(await workbook({ Cover: [], Old: SMALL }, { hidden: 'Old' }))).rejects.toThrow(
    'hidden sheets, if any: “Old”',
  );
});

test('a small workbook that shows one long text in every cell is refused', async () => {
  const row = Array(50).fill({ xml: '<c t="s"><v>0</v></c>' });
  const file = await workbook({
    A: [['я'.repeat(32_000)], Array.from(row, (_, n) => `c${n}`), ...Array(2000).fill(row)],
  });
  expect(file.length).toBeLessThan(100_000);
  await expect(read(file)).rejects.toThrow('repeats its texts to over 10 million characters');
});

test('an OpenDocument sheet keeps its types, merges and repeats, and its hidden sheets stay unread', async () => {
  const cell = (attributes, text = '') => `<table:table-cell ${attributes}><text:p>${text}</text:p></table:table-cell>`;
  const money = (value) => cell(`office:value-type="currency" office:currency="EUR" office:value="${value}"`, 'x');
  const rest = `${cell('office:value-type="date" office:date-value="2026-01-05"', '5.1.')}${cell('office:value-type="percentage" office:value="0.07"')}<table:table-cell table:number-columns-repeated="16000"/>`;
  const file = await zip({
    'content.xml': `<office:document-content><style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
      <table:table table:name="Sales"><table:table-header-rows><table:table-row>${['Region', 'Fee', 'Day', 'Tax'].map((text) => cell('', text)).join('')}</table:table-row></table:table-header-rows>
      <table:table-row>${cell('table:number-rows-spanned="3"', 'North<office:annotation>Check</office:annotation>')}${money(1.5)}${rest}</table:table-row>
      <table:table-row table:number-rows-repeated="2"><table:covered-table-cell/>${money(2)}${rest}</table:table-row>
      <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row></table:table>
      <table:table table:name="Old" table:style-name="ta2"><table:table-row>${money(9)}</table:table-row></table:table></office:document-content>`,
  });
  const [{ rows, columns, notes }, other] = await readAll(file, {}, 'a.ods');
  expect(rows).toEqual([1.5, 2, 2].map((fee) => ['North', fee, '2026-01-05', 7]));
  expect(columns.map(({ unit }) => unit)).toEqual([undefined, 'EUR', undefined, '%']);
  expect([other, notes.join()]).toEqual([undefined, expect.stringContaining('“Old”')]);
});

test.each([
  '<html><style>td{}</style><table><tr><th>Name<th>Cost<tr><td rowspan=2>A&amp;B<td>1,200.50<tr><td>7</table>',
  '<?xml version="1.0"?><Workbook><Worksheet ss:Name="A"><Table><Row><Cell><Data>Name</Data></Cell><Cell><Data>Cost</Data></Cell></Row><Row><Cell ss:MergeDown="1"><Data>A&amp;B</Data></Cell><Cell><Data ss:Type="Number">1200.5</Data></Cell></Row><Row><Cell ss:Index="2"><Data ss:Type="Number">7</Data></Cell></Row></Table></Worksheet></Workbook>',
  'Name\tCost\nA&B\t1,200.50\nA&B\t7',
])('HTML, XML or text under the name .xls is a table (%#)', async (content) => {
  expect((await read(content, {}, 'export.xls')).rows).toEqual([
    ['A&B', 1200.5],
    ['A&B', 7],
  ]);
});

test('an Excel 97 file gives its values, dates and times', async () => {
  const file = oldWorkbook([
    ['Name', 'Cost', 'Day', 'At'],
    ['Ann', 12.5, [46027, 14], [0.75, 20]],
  ]);
  const { rows, notes } = await read(file, {}, 'old.xls');
  expect(rows).toEqual([['Ann', 12.5, '2026-01-05', '18:00:00']]);
  expect(notes.join()).toContain('without its formats');
});

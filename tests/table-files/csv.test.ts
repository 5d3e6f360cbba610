import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { readTableFile } from '@/tables/files/read-table-file';
import { toCsv } from '@/ui/tables/to-csv';
import { asked, read } from './read';

const HEADER = 'id,day,client,amount';
const BODY = 'A-1,2026-01-08,Café Été,1280.50\nA-2,2026-01-27,"Hill, Dale",-64\nA-3,2026-02-01,東京商事,18.75';
const CLEAN = `${HEADER}\n${BODY}\n`;
const ROWS = [
  ['A-1', '2026-01-08', 'Café Été', 1280.5],
  ['A-2', '2026-01-27', 'Hill, Dale', -64],
  ['A-3', '2026-02-01', '東京商事', 18.75],
];
const GERMAN =
  'id;day;client;amount\nA-1;08.01.2026;Café Été;1.280,50 €\nA-2;27.01.2026;Hill, Dale;-64,00 €\nA-3;01.02.2026;東京商事;18,75 €';

test.each(
  Object.entries({
    'nothing odd': CLEAN,
    'CRLF line ends': CLEAN.replaceAll('\n', '\r\n'),
    'CR line ends': CLEAN.replaceAll('\n', '\r'),
    'mixed line ends': CLEAN.replace('\n', '\r\n'),
    'a UTF-8 byte-order mark': `\uFEFF${CLEAN}`,
    'UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(),
    'semicolons and decimal commas': GERMAN,
    'a sep= line': `sep=;\n${GERMAN}`,
    tabs: GERMAN.replaceAll(';', '\t'),
    'a space after each comma': CLEAN.replace(/,(?! )/g, ', '),
    'separate accents': CLEAN.normalize('NFD'),
    'no-break spaces and NULs': CLEAN.replace(' Été', '\u00a0Été\0'),
    'a title': `Sales, first quarter\n\n${CLEAN}`,
    'export details': `Report,,,\nAccount:,4711,,\nFrom,2026-01-01,2026-03-31,\n,,,\n${CLEAN}`,
    'group names above the header': `Order,,Sale,\n${CLEAN}`,
    'a row of units': `${HEADER}\n,,,$\n${BODY}`,
    'a code fence': `\`\`\`csv\n${CLEAN}\`\`\``,
    'empty rows': CLEAN.replaceAll('\n', '\n,,,\n \n'),
    'empty columns': CLEAN.replace(/^(.+)$/gm, ',$1,,'),
    'a repeated header': CLEAN.replace('A-3', `${HEADER}\nA-3`),
    'spaces and capitals in headers': `ID, Day ,CLIENT, Amount \n${BODY}`,
    'a totals row': `${CLEAN}Total,,,1235.25`,
    'a totals row in Russian, then a remark': `${CLEAN},,Итого:,1235.25\nMade by Ledger 4`,
    'a totals row without a label': `${CLEAN},,,1235.25`,
    subtotals: `${CLEAN.replace('A-3', 'January Total,,,1216.50\nA-3')}February Total,,,18.75\nGrand Total,,,1235.25`,
  }),
)('a file with %s gives the clean table', async (_, content) => {
  const { types, rows } = await read(content);
  expect(types).toEqual(['id:text', 'day:date', 'client:text', 'amount:number']);
  expect(rows).toEqual(ROWS);
});

test('what is set aside is named with its row', async () => {
  expect((await read(`Sales\n${CLEAN}Total,,,1235.25`)).notes).toEqual([
    'Row 6 (“Total, 1235.25”) is a total, which would be counted twice. It was set aside.',
    'Row 1 (“Sales”) is above the table and was set aside.',
  ]);
});

test.each([
  ['does not add up', `${CLEAN}Total,,,9999`],
  ['has a label in an unknown language', `${CLEAN}Jumla,,,1235.25`],
  ['has a second label', `${CLEAN}Total,,3 invoices,9999`],
  ['is an average', `${CLEAN}Average,,,411.75`],
  ['fills every column', 'region,sales\nNorth,10\nSouth,20\nWest,45\nEverywhere,75'],
])('a total that %s is asked about', async (_, content) => {
  expect(await asked(content)).toMatchObject([{ id: 'totals', text: expect.stringContaining('Row 5') }]);
  expect((await read(content, { totals: 'leave' })).rowCount).toBe(3);
  expect((await read(content, { totals: 'keep' })).rowCount).toBe(4);
});

test.each([`${HEADER}\nTotal,,,1235.25\n${BODY}`, CLEAN.replace('A-3', ',,,1216.50\nA-3')])(
  'a total above its rows, or one between them without a label, is asked about',
  async (content) => {
    expect(await asked(content)).toMatchObject([{ id: 'totals' }]);
    expect((await read(content, { totals: 'leave' })).rows).toEqual(ROWS);
  },
);

test.each([
  ['a client called Total', `${CLEAN}A-4,2026-02-02,Total,500`, 4],
  ['a name that starts with Total', 'name,price\nSoap,3\nTotal Care,3\nBrush,2', 3],
  ['a last value that happens to be the sum', 'name,rank\na,1\nb,2\nc,3', 3],
  ['a last row with only a name', 'name,city\nAnn,Oslo\nBo', 2],
  ['a first row with gaps', 'name,a,b,c\nAnn,,,\nBo,1,2,3\nCy,4,5,7', 3],
  ['gaps in a table of words', 'name,city,note\nAnn,,\nBo,Oslo,new\nCy,Rome,old', 3],
])('%s is data', async (_, content, count) => {
  expect((await read(content)).rowCount).toBe(count);
});

test.each([
  ['Unit Price ($),Größe,名前,2nd,Tax %,order\na,b,c,d,e,f', 'unit_price größe 名前 column_2nd tax_percent order'],
  ['a,A,,a_2\nw,x,y,z', 'a a_3 column_3 a_2'],
  ['"x""; DROP TABLE t;--",_row\nv,w', 'x_drop_table_t row'],
  [',amount\nAnn,5\nBo,7', 'column_1 amount'],
  ['Region,2024,2025\nNorth,5,6\nSouth,7,9', 'region column_2024 column_2025'],
  ['Ann,5\nBo,7', 'column_1 column_2'],
  ['amount\n12,5\n3,75', 'amount'],
  ['name\nHill, Dale\nAnn\nBo', 'name'],
])('the columns of %j are %s', async (content, names) => {
  const { columns, rowCount } = await read(content);
  expect(columns.map(({ name }) => name).join(' ')).toBe(names);
  expect(rowCount).toBe(content.split('\n').length - (content.startsWith('Ann') ? 0 : 1));
});

test('a row with too many values is asked about, and a short one is filled up', async () => {
  const content = 'name,city\nAnn\nHill, Dale,Oslo\nBo,Rome';
  expect(await asked(content)).toMatchObject([{ id: 'ragged', text: expect.stringContaining('Row 3') }]);
  expect((await read(content, { ragged: 'keep' })).rows).toEqual([
    ['Ann', null, null],
    ['Hill', 'Dale', 'Oslo'],
    ['Bo', 'Rome', null],
  ]);
});

test.each(['a,b\n"x\ny",1\n"open,2\nz,3', 'a,b\n"x\ny",1\n"open,2\n"z",3'])(
  'an unclosed quote is named by line',
  async (content) => {
    await expect(read(content)).rejects.toThrow('Line 4 opens a quotation mark');
  },
);

test('bytes that are not UTF-8 are previewed in each encoding, even far into the file', async () => {
  const content = Buffer.from(`name,n\n${'filler,1\n'.repeat(40_000)}\xcc\xe8\xf0,2`, 'latin1');
  const [{ id, options }] = await asked(content);
  expect(options).toContainEqual({ value: 'windows-1251', label: 'Мир,2 (Cyrillic, windows-1251)' });
  expect((await read(content, { [id]: 'windows-1251' })).rows.at(-1)).toEqual(['Мир', 2]);
});

test('rows, quotes and letters that straddle the pieces of a large file stay whole', async () => {
  const rows = Array.from({ length: 30_000 }, (_, index) => [`東京 "${index}",\nя`, index]);
  const shares = [];
  await readTableFile(toCsv(['text', 'n'], rows), 'big.csv', {}, (share) => shares.push(share));
  expect(shares.length).toBeGreaterThan(3);
  expect(shares).toEqual(shares.toSorted());
  expect(JSON.stringify((await read(toCsv(['text', 'n'], rows))).rows)).toBe(JSON.stringify(rows));
});

test.each([
  ['', 'no rows of data'],
  [HEADER, 'no rows of data'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'Save it as .xlsx or CSV'],
  ['<html><p>Sign in', 'no rows of data'],
  ['%PDF-1.7', 'is a PDF'],
  [Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'not text'],
  ['a,'.repeat(1001), 'more than 1000 columns'],
])('bad file %# is refused with its cause', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a file over the limit is refused unread', async () => {
  await expect(readTableFile({ size: MAX_DOCUMENT_BYTES + 1 } as Blob, 'big.csv', {})).rejects.toThrow('100 MB');
});

test('in a CSV that we write, formulas stay text and negative numbers stay numbers', async () => {
  const bytes = await toCsv(
    ['=a', 'b'],
    [
      ['=1+1', -5],
      [' @x', null],
      ['-2+3', 'x;=SUM(A1)'],
      ['+1', 'a\n- "b"'],
    ],
  ).arrayBuffer();
  expect(Buffer.from(bytes).toString()).toBe(
    `\uFEFF'=a,b\r\n'=1+1,-5\r\n' @x,\r\n'-2+3,"x;'=SUM(A1)"\r\n'+1,"a\n- ""b"""\r\n`,
  );
});

test('a table that we write reads back the same', async () => {
  const text = fc
    .tuple(fc.constantFrom('x', '=', '-x', '@', '"', 'я'), fc.string({ unit: fc.constantFrom(...'a ,;"\t\n|é東😀') }))
    .map((parts) => `${parts.join('')}z`);
  const day = fc.integer({ min: 0, max: 40_000 }).map((days) => new Date(days * 86_400_000).toISOString().slice(0, 10));
  const money = fc.integer({ min: -1e11, max: 1e11 }).map((cents) => cents / 100);
  const code = fc.nat().map((number) => `0${number}`);
  const table = fc.array(fc.tuple(text, fc.option(day), fc.option(money), code), { minLength: 1, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(table, async (rows) => {
      expect((await read(toCsv(['text', 'day', 'money', 'code'], rows))).rows).toEqual(rows);
    }),
    { seed: 6, numRuns: 300 },
  );
});

import { expect, test } from 'vitest';
import type { Column } from '@/schema/tables/tables';
import { cellFor, widened } from '@/tables/files/cell-for';
import { asked, read, withColumn } from './read';

async function column(values, answers = {}, header = 'value') {
  const { columns, rows } = await read(withColumn(values, header), answers);
  return { ...columns[1], values: rows.map((row) => row[1]) };
}

test.each([
  [['1,234.50', '1,234', '.5'], [1234.5, 1234, 0.5], { type: 'number', decimals: 1 }],
  [['1.234', '1.234.567'], [1234, 1234567], { type: 'integer' }],
  [['1.234', '0.125'], [1.234, 0.125], { decimals: 3 }],
  [['1\u202f234,56', "2'000,1", '１２'], [1234.56, 2000.1, 12], { decimals: 2 }],
  [['12,34,567.89', '1.5e3', '1E-2'], [1234567.89, 1500, 0.01], {}],
  [['$5', '-$1.25', '$-2', '($3.50)', '$ (4)', '6 USD', '7'], [5, -1.25, -2, -3.5, -4, 6, 7], { unit: '$' }],
  [['12,- €', '3,5-', '−8 EUR'], [12, -3.5, -8], { unit: '€' }],
  [['$19⁹⁹', '$1,299⁰⁰', '$1200¹', '$5.25*'], [19.99, 1299, 1200, 5.25], { unit: '$' }],
  [['900.00 DR', '1,200.50 CR', '5.00Dr'], [-900, 1200.5, -5], {}],
  [['40.00', '12.50 CR'], [40, -12.5], {}],
  [['7:30:00', '36:15:00', '-0:45:00', '2 h'], [7.5, 36.25, -0.75, 2], { unit: 'h' }],
  [['12%', '7.5 %', '0'], [12, 7.5, 0], { unit: '%' }],
  [['4', 'N/A', '-', 'null', '#DIV/0!', ''], [4, null, null, null, null, null], { type: 'integer' }],
])('%j are numbers', async (texts, values, rest) => {
  expect(await column(texts)).toMatchObject({ values, ...rest });
});

test.each([
  [['12345', '00501']],
  [['12345678901234567890', '1']],
  [['+4915112345678', '+33 6 12 34 56 78']],
  [['555-1234', '555-9876']],
  [['USD-100', 'USD-101']],
  [['192.168.100.200', '192.168.100.201']],
  [['1.2.10', '1.3.11']],
  [['NA', 'DE', '-']],
  [['12E3', '14E5']],
  [['10³', '19⁹⁹']],
  [['09:30', '17:45']],
  [['100', '200', 'A12']],
  [['2026-02-28', '2026-02-30']],
  [['13/01/2026', '01/13/2026']],
  [['5551234567', '5559876543'], 'Phone number'],
  [['400638133393', '400638133394'], 'Order ID'],
])('%j stay text', async (values, header = 'value') => {
  expect(await column(values, {}, header)).toMatchObject({ type: 'text', values });
});

test('the last of many rows still decides the type', async () => {
  const many = Array.from({ length: 5000 }, () => '7');
  expect((await column([...many, '007'])).type).toBe('text');
  expect((await column([...many, '0.5'])).type).toBe('number');
});

test('mixed currencies stay text, with a column for each', async () => {
  const { types, rows } = await read(withColumn(['$5', '7 €', 'USD 2']));
  expect(types).toEqual(['item:text', 'value:text', 'value_usd:integer', 'value_eur:integer']);
  expect(rows.map((row) => row.slice(1))).toEqual([
    ['$5', 5, null],
    ['7 €', null, 7],
    ['USD 2', 2, null],
  ]);
});

test('a word among amounts that SQL would misread as text moves to a column of its own', async () => {
  const { rows } = await read(withColumn(['1,280.50', 'pending', '20']));
  expect(rows.map((row) => row.slice(1))).toEqual([
    [1280.5, null],
    [null, 'pending'],
    [20, null],
  ]);
});

test('1.234 is asked about, unless another column shows the decimal mark', async () => {
  const [{ id, text }] = await asked(withColumn(['5', '1.234']));
  expect(text).toContain('“1.234” in row 3');
  expect((await column(['5', '1.234'], { [id]: 'comma' })).values).toEqual([5, 1234]);
  expect((await column(['5', '1.234'], { [id]: 'point' })).values).toEqual([5, 1.234]);
  expect((await read('count;price\n1.234;2,50')).rows).toEqual([[1234, 2.5]]);
});

test.each([
  '2026/1/5',
  '05.01.2026',
  '5 Jan 2026',
  '05-Jan-26',
  'Monday, January 5th, 2026',
  '5. Januar 2026',
  '5 janv. 2026',
  '5 de enero de 2026',
  '5 января 2026 г.',
  '2026年1月5日',
  '2026년 1월 5일',
  '2026-01-05 00:00:00',
])('%s is 5 January', async (text) => {
  expect(await column([text])).toMatchObject({ type: 'date', values: ['2026-01-05'] });
});

test.each([
  [
    ['05/01/26', '29/12/25'],
    ['2026-01-05', '2025-12-29'],
  ],
  [
    ['1/5/2026', '12/31/1999'],
    ['2026-01-05', '1999-12-31'],
  ],
  [
    ['1/31/2026 12:05 AM', '2/1/2026'],
    ['2026-01-31T00:05:00', '2026-02-01T00:00:00'],
  ],
  [
    ['2026-01-05T23:30:00.250+0200', '2026-01-05 00:00Z'],
    ['2026-01-05T23:30:00.250+02:00', '2026-01-05T00:00:00Z'],
  ],
  [
    ['46027', '46028'],
    ['2026-01-05', '2026-01-06'],
  ],
])('the dates %j are read without asking', async (texts, values) => {
  expect((await column(texts, {}, 'Due date')).values).toEqual(values);
});

test('day or month first is asked about, unless another column shows it', async () => {
  const [{ id, text, options }] = await asked(withColumn(['01/01/2026', '03/04/2026']));
  expect(text).toContain('“03/04/2026” in row 3');
  expect(options.map(({ label }) => label)).toEqual(['Day first: 3 April 2026', 'Month first: 4 March 2026']);
  expect((await column(['03/04/2026'], { [id]: 'mdy' })).values).toEqual(['2026-03-04']);
  expect((await read('from,to\n03/04/2026,25/04/2026')).rows).toEqual([['2026-04-03', '2026-04-25']]);
});

test('a two-digit year that may come first is asked about', async () => {
  const [{ id }] = await asked(withColumn(['26-01-05', '26-01-17']));
  expect((await column(['26-01-05', '26-01-17'], { [id]: 'ymd' })).values).toEqual(['2026-01-05', '2026-01-17']);
});

test('a new value is fitted to its column, or refused with advice', () => {
  const price: Column = { name: 'price', label: 'Price', type: 'integer', unit: '$' };
  const day: Column = { name: 'day', label: 'Day', type: 'date' };
  expect([cellFor(price, '$1,200.50'), cellFor(price, 'n/a'), cellFor(day, '5 Jan 2026')]).toEqual([
    1200.5,
    null,
    '2026-01-05',
  ]);
  expect(cellFor({ ...day, type: 'text' }, 7)).toBe('7');
  expect(widened(price, 1200.5)).toMatchObject({ type: 'number', decimals: 1 });
  expect(() => cellFor(price, '5 €')).toThrow('in $');
  expect(() => cellFor(price, '1,200')).toThrow('plain number');
  expect(() => cellFor(day, '03/04/2026')).toThrow('YYYY-MM-DD');
});

test.each([
  [['900', '1200', '85', 'TBD', '450'], [900, 1200, 85, null, 450], 'TBD'],
  [['TBD', '900', 'TBD', 'TBD', '85'], [null, 900, null, null, 85], 'TBD'],
  [
    ['07/14/2024', '07/16/2024', '07/15/2024 as of 07/12/2024'],
    ['2024-07-14', '2024-07-16', null],
    '07/15/2024 as of 07/12/2024',
  ],
])('in %j the text is kept apart, and a note says so', async (texts, values, odd) => {
  const { rows, notes } = await read(withColumn(texts));
  expect(rows.map((row) => row.slice(1))).toEqual(values.map((value) => [value, value === null ? odd : null]));
  expect(notes.join()).toContain('value_text');
});

test('dates with points are asked about beside dollars', async () => {
  const days = ['01.01.2026', '02.01.2026', '03.01.2026'];
  const beside = (amount) => `day;paid\n${days.map((day) => `${day};${amount}`).join('\n')}`;
  expect(await asked(beside('$5.50'))).toMatchObject([{ id: 'dates' }]);
  expect((await read(beside('5,50 €'))).rows[1][0]).toBe('2026-01-02');
});

test('numbers such as 20230501 are dates, unless they are ids or too few to tell', async () => {
  const numbers = ['20230501', '20230518', '20231231'];
  expect((await column(numbers)).values).toEqual(['2023-05-01', '2023-05-18', '2023-12-31']);
  expect((await column(['20230501'], {}, 'Date Posted')).values).toEqual(['2023-05-01']);
  expect((await column(numbers, {}, 'Invoice no')).type).toBe('integer');
  expect((await column([...numbers, '20231232'])).type).toBe('integer');
  expect(await asked(withColumn(['20230501']))).toMatchObject([{ id: 'compact:value' }]);
});

test('hours with a total can be summed, and minutes are not taken for hours', async () => {
  const sheet = (header) => `Day,${header}\nMon,7:30\nTue,8:15\nWed,9:00\nTotal,24:45`;
  expect((await read(sheet('Hours'))).rows.map((row) => row[1])).toEqual([7.5, 8.25, 9]);
  expect(await asked(sheet('Length'))).toMatchObject([{ id: 'clock:length' }]);
  expect((await read(sheet('Length'), { 'clock:length': 'minutes' })).rows[0][1]).toBe(0.125);
});

test('a formula’s error is named, since the sum lacks its value', async () => {
  expect((await read(withColumn(['4', '#REF!', '5']))).notes).toEqual([expect.stringContaining('“#REF!” in row 3')]);
});

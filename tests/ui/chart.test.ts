import { expect, test } from 'vitest';
import { canPlot, measuresOf } from '@/ui/tables/chart/columns';
import { plotOf } from '@/ui/tables/chart/plot';

const cell = (text: string) => (text === '' ? null : Number.isNaN(+text) ? text : +text);

/** Rows with ";" between them, the header first. */
function table(text: string) {
  const [columns, ...rows] = text.split(';').map((line) => line.split(','));
  return [columns, rows.map((row) => row.map(cell))] as const;
}

function drawn(text: string) {
  const { series, ...plot } = plotOf(...table(text));
  return { ...plot, series: Object.fromEntries(series.map(({ name, values }) => [name, values])) };
}

test.each([
  ['n;5', false],
  ['id,name;1,a;2,b', false],
  ['name,n;a,;b,', false],
  ['name,n;a,1;b,none', false],
  ['name,n', false],
  ['low,high;1,2', true],
  ['name,n;a,1;b,', true],
])('%s has a chart: %s', (text, expected) => expect(canPlot(...table(text))).toBe(expected));

test('periods are labels, and amounts that are named after one are not', () => {
  expect(Object.keys(drawn('fiscal_year,month_no,amount;2025,12,5;2026,1,7;2026,2,9').series)).not.toContain(
    'month_no',
  );
  expect(measuresOf(...table('fiscal_year,monthNo,amount;2025,12,5'))).toEqual([2]);
  expect(measuresOf(...table('orders_per_day,sales_year,month_total;3,51000,4'))).toEqual([0, 1, 2]);
});

test('names make bars in their order, with losses below zero, gaps for empty cells and no series for ids', () => {
  expect(drawn('id,shop,profit,cost;1,b,-5,2;2,a,,3;3,,0,4')).toEqual({
    kind: 'bars',
    labels: ['b', 'a', '—'],
    series: { profit: [-5, null, 0], cost: [2, 3, 4] },
    leftOut: 0,
  });
});

test('dates make a line in time order and to scale, and a row without one is counted', () => {
  const { positions, ...plot } = drawn('day,n;2026-01-11,3;2026-01-01,1;,9;2026-01-02,');
  expect(plot).toMatchObject({ kind: 'line', series: { n: [1, null, 3] }, leftOut: 1 });
  expect(positions.map((time) => (time - positions[0]) / 86_400_000)).toEqual([0, 1, 10]);
});

test.each([
  ['year,n;2025,1;2024,2', { kind: 'line', labels: ['2024', '2025'], series: { n: [2, 1] } }],
  ['at,n;2026-03-29 02:30,1;2026-03-29T03:30:00+02:00,2', { kind: 'line', series: { n: [2, 1] } }],
  ['day,n;2026-01-01,1;2026-01-01,2', { kind: 'points', series: { n: [1, 2] } }],
  ['rating,n;5,10;4,7', { kind: 'bars', labels: ['5', '4'], series: { n: [10, 7] } }],
  ['low,high;-1,2', { kind: 'bars', labels: ['low', 'high'], series: { '': [-1, 2] } }],
  ['shop,month,n;a,2026-01,1;a,2026-02,2;b,2026-02,3', { kind: 'line', series: { a: [1, 2], b: [null, 3] } }],
  ['shop,item,n;a,x,1;a,x,2', { kind: 'bars', labels: ['a · x', 'a · x'], series: { n: [1, 2] } }],
])('%s', (text, expected) => expect(drawn(text)).toMatchObject(expected));

test('of many rows a line holds all, and bars say how many they leave out', () => {
  const rows = (label) => Array.from({ length: 20_000 }, (_, row) => [label(row), row]);
  const hours = rows((row) => new Date(row * 3_600_000).toISOString());
  expect(plotOf(['at', 'n'], hours).series[0].values).toHaveLength(20_000);
  expect(
    plotOf(
      ['name', 'n'],
      rows((row) => `item ${row}`),
    ),
  ).toMatchObject({ kind: 'bars', leftOut: 19_970 });
});

import { expect, test } from 'vitest';
import { layOut as layOutPage } from '@/parsers/pdf/layout';
import { tablesInText } from '@/tables/document-tables';

const layOut = (runs) => layOutPage(runs).text;

/** Text whose every character is half as wide as the font is high. `down` is measured from the top of the page. */
function run(str, x, down, size = 10) {
  return {
    str,
    dir: 'ltr',
    transform: [size, 0, 0, size, x, 800 - down],
    width: (str.length * size) / 2,
    height: size,
  };
}
const column = (lines, x = 0, down = 0) => lines.map((line, index) => run(line, x, down + index * 12));

const FIRST = ['The harbour was rebuilt after the inter-', 'national fair, and it has stayed open', 'ever since.'];
const JOINED = 'The harbour was rebuilt after the international fair, and it has stayed open ever since.';

test('wrapped lines are joined, and a gap or a larger font starts something new', () => {
  const runs = [run('History', 0, -30, 16), ...column(FIRST), ...column(['Boats moor here.'], 0, 48)];
  expect(layOut(runs)).toBe(`## History\n\n${JOINED}\n\nBoats moor here.`);
});

test('columns follow each other', () => {
  expect(layOut([...column(FIRST), ...column(FIRST, 300)])).toBe(`${JOINED}\n\n${JOINED}`);
});

test('a turned page reads like an upright one', () => {
  const turned = column(FIRST).map((each) => ({ ...each, transform: [0, 10, -10, 0, 800 - each.transform[5], 0] }));
  expect(layOut(turned)).toBe(JOINED);
});

test('rows, list items and the lines of an address keep their own lines', () => {
  const table = [run('Lamp', 0, 0), run('12', 200, 0), run('Desk', 0, 12), run('340', 200, 12)];
  expect(layOut(table)).toBe('Lamp\t12\nDesk\t340');
  for (const lines of [
    ['• Bring a coat and boots for the crossing', '• Bring a ticket and some change for it'],
    ['Harbour Office', '12 Quay Road'],
  ]) {
    expect(layOut(column(lines))).toBe(lines.join('\n'));
  }
});

test('Chinese lines are joined without a space', () => {
  const lines = ['市议会讨论明年的预算直到深夜最后通过了有关港口建设的一项重要', '决议。'];
  expect(layOut(column(lines))).toBe(lines.join(''));
});

test('a raised digit does not become part of the number before it', () => {
  expect(layOut([run('It costs 10', 0, 0), run('2', 55, -4, 7)])).toBe('It costs 10^2');
});

const row = (down, ...cells) => cells.flatMap((text, place) => (text ? run(text, place * 120, down) : []));
const STATEMENT = [
  row(0, 'Date', 'Text', 'Out', 'In'),
  row(14, '01.02.2026', 'Rent', '900.00', ''),
  row(28, '02.02.2026', 'Wages', '', '2,100.00'),
];
const TABLE =
  '| Date | Text | Out | In |\n| --- | --- | --- | --- |\n| 01.02.2026 | Rent | 900.00 |  |\n| 02.02.2026 | Wages |  | 2,100.00 |';

test.each([
  ['row by row', STATEMENT.flat()],
  ['from the bottom up', STATEMENT.toReversed().flat()],
  ['column by column', STATEMENT.flat().sort((a, b) => a.transform[4] - b.transform[4])],
])('a table that is drawn %s keeps its order and its empty cells', (_, runs) => {
  expect(layOut(runs)).toBe(TABLE);
});

test('lines that are drawn from the bottom up are read from the top', () => {
  expect(layOut(column(FIRST).toReversed())).toBe(JOINED);
});

test('columns of text are no table, even beside one', () => {
  const beside = STATEMENT.flat().map((each) => ({
    ...each,
    transform: each.transform.with(4, each.transform[4] + 300),
  }));
  expect(layOut([...column(FIRST), ...beside])).toBe(`${JOINED}\n\n${TABLE}`);
});

test('a table goes on in the next page with its header and its columns, and a cell’s second line stays in its row', () => {
  const first = layOutPage(STATEMENT.flat());
  const more = [
    row(0, '03.02.2026', 'Refund for', '', '15.00'),
    row(11, '', 'the lamp'),
    row(26, '04.02.2026', 'Gift', '', '20.00'),
  ];
  const second = layOutPage(more.flat(), first.table);
  const [{ columns, rows }, other] = tablesInText(`${first.text}\n\n${second.text}`);
  expect([columns.length, other]).toEqual([4, undefined]);
  expect(rows.map(Object.values).slice(2)).toEqual([
    ['03.02.2026', 'Refund for the lamp', '', '15.00'],
    ['04.02.2026', 'Gift', '', '20.00'],
  ]);
});

test('overprinted text is read once, and a doubled letter stays', () => {
  expect(layOut([run('Total', 0, 0), run('Total', 0.3, 0.2), run('l', 30, 0), run('l', 35, 0)])).toBe('Total ll');
});

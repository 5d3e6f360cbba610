import { expect, test } from 'vitest';
import { layOut } from '@/parsers/pdf-layout';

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

import { expect, test } from 'vitest';
import { parseKey } from '@/page/actions/key';
import { isSame } from '@/page/actions/same-value';
import { saysIrreversible } from '@/page/actions/words';
import { matchingControls, partsOfLines } from '@/tools/reading/controls';

test.each([
  ['5551234567', '(555) 123-4567'],
  ['555 123 4567', '5551234567'],
  ['1200', '$1,200.00'],
  ['12.50', '12,50 €'],
  ['1200', '1.200,00'],
  ['sw1a1aa', 'SW1A 1AA'],
  ['04032027', '04/03/2027'],
])('%s is kept by a page that formats it as %s', (typed, held) => expect(isSame(held, typed)).toBe(true));

test.each([
  ['1.5', '15'],
  ['1,5', '15'],
  ['-5', '5'],
  ['150', '1.50'],
  ['1250', '12,50 €'],
  ['007', '7'],
  ['1-2-2027', '12-20-27'],
  ['a.b@x.test', 'ab@xtest'],
  ['Grace', ''],
])('%s is not kept by a page that makes it %s', (typed, held) => expect(isSame(held, typed)).toBe(false));

test.each(['删除记录', 'Delete selection', 'Clear filters and delete all', 'I understand, delete this repository'])(
  'a harmless word does not hide the order in %s',
  (name) => expect(saysIrreversible(name)).toBe(true),
);

test.each(['Add comment', 'Reply all', 'Accept offer', 'Order 3 items', 'Cancel my free trial'])(
  '%s cannot be taken back',
  (name) => expect(saysIrreversible(name)).toBe(true),
);

test('keys are read as people write them, and an unknown one is refused', () => {
  expect(['shift+tab', 'Down', 'Return', '+', 'Ctrl + a'].map((key) => parseKey(key).key)).toEqual([
    'Tab',
    'ArrowDown',
    'Enter',
    '+',
    'a',
  ]);
  expect(() => parseKey('hello')).toThrow('no such key');
});

test('parts of the controls hold every line, whole', () => {
  const lines = Array.from({ length: 200 }, (_, index) => `[${index}] link "Page ${index}"`);
  const parts = partsOfLines(lines, 300);
  expect(parts.length).toBeGreaterThan(5);
  expect(parts.flat()).toEqual(lines);
});

test('a query finds a control by the text before it, under its heading', async () => {
  const lines = [
    '[1] link "Home"',
    '# Lamps',
    'Red lamp',
    '[2] button "Add"',
    '# Desks',
    'Oak desk',
    '[3] button "Add"',
  ];
  expect(await matchingControls(lines, 'oak', new AbortController().signal)).toEqual(lines.slice(4));
});

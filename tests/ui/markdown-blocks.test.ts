import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Blocks, NO_BLOCKS, readBlocks } from '@/ui/markdown/blocks';

const shape = ({ settled, open }: Blocks) =>
  [...settled, ...open].filter(({ type }) => type !== 'space').map(({ type, raw }) => [type, raw.trim()]);

/** Each state of the text as it grows by `step` characters. */
function stream(text: string, step: number) {
  const states = [NO_BLOCKS];
  for (let end = step; end < text.length + step; end += step)
    states.push(readBlocks(text.slice(0, end), states.at(-1)));
  return states;
}

test('a streamed text has the same blocks as the whole, wherever it is cut', () => {
  const line = fc.constantFrom(
    '',
    '',
    'words',
    '# Head',
    '===',
    '---',
    '- item',
    '  more',
    '1. one',
    '10. ten',
    '> quote',
    '```',
    '    code',
    '| a | b |',
    '|---|---|',
    '<div>',
  );
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 25, size: 'max' }),
      fc.constantFrom('\n', '\r\n'),
      fc.integer({ min: 1, max: 9 }),
      (lines, ending, step) => {
        const text = lines.join(ending);
        expect(shape(stream(text, step).at(-1) as Blocks)).toEqual(shape(readBlocks(text)));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['paragraphs', 'Some **words** in a paragraph.\n\n'],
  ['one list', '- an item of a list that never ends\n'],
])('the text that is parsed for %s grows in proportion to the answer', (_, unit) => {
  const parsed = (length: number) =>
    [...new Set(stream(unit.repeat(length / unit.length), 100))].reduce(
      (sum, { openText }) => sum + openText.length,
      0,
    );
  expect(parsed(40_000) / parsed(20_000)).toBeLessThan(2.4);
});

test('a text that is replaced, not extended, is read afresh', () => {
  expect(shape(readBlocks('# New', readBlocks('one\n\ntwo\n\nthree\n\nfour')))).toEqual([['heading', '# New']]);
});

test.each([
  ['[a](https://a.test/ “curly words”)', 'curly words'],
  ['[a](https://a.test/ "he said "no" twice")', 'he said "no" twice'],
])('%s is a citation', (text, title) => {
  expect(readBlocks(text).open[0]).toMatchObject({ tokens: [{ type: 'link', href: 'https://a.test/', title }] });
});

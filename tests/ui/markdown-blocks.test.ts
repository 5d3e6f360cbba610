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

const numbered = (line: (n: number) => string) => Array.from({ length: 1000 }, (_, n) => line(n)).join('');
const partsOf = ({ settled, open }: Blocks) =>
  [...settled, ...open].flatMap((token) => {
    if (token.type === 'list') return token.items.map(({ text }, index) => `${Number(token.start) + index} ${text}`);
    if (token.type === 'table') return token.rows.map(([cell]) => `${token.header[0]?.text} ${cell?.text}`);
    if (token.type === 'code') return token.text.split('\n').map((line) => `${token.lang} ${line}`);
    return token.type === 'space' ? [] : [token.raw.trim()];
  });

test.each([
  ['prose', numbered((n) => `Some **words** in part ${n}.\n\n`)],
  ['list', numbered((n) => `${n + 1}. an item of a long list\n`)],
  ['table', `| a | b |\n|-|-|\n${numbered((n) => `| row ${n} | of a long table |\n`)}`],
  ['listing', `\`\`\`js\n${numbered((n) => `const line${n} = '# no heading';\n`)}\`\`\`\n`],
])('an endless %s streams in bounded pieces, and loses nothing', (_, block) => {
  const text = `Before.\n\n${block}\nAfter.`;
  const states = stream(text, 397);
  expect(Math.max(...states.map(({ openText }) => openText.length))).toBeLessThan(9000);
  expect(partsOf(states.at(-1) as Blocks)).toEqual(partsOf(readBlocks(text)));
});

test('the text that is parsed for an endless paragraph grows in proportion to it', () => {
  const parsed = (length: number) =>
    [...new Set(stream('word '.repeat(length / 5), 200))].reduce((sum, { openText }) => sum + openText.length, 0);
  expect(parsed(80_000) / parsed(40_000)).toBeLessThan(2.4);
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

import Papa from 'papaparse';
import { isMissing, readNumber } from '@/lib/numbers';
import type { Answers } from '@/schema/tables/files';
import { type Row, rowOf, type Source } from './source';
import { textChunks } from './text';
import { t } from './words';

/** In order of preference: a comma is the likeliest to be part of a value. */
const SEPARATORS = ['\t', ';', '|', ',', '; ', ', '];
/** Not in any text that gets this far, so every line is one cell. */
const NO_SEPARATOR = '\0';
const SAMPLE_ROWS = 200;
const MAX_ROW_LENGTH = 10_000_000;
const DECLARED = /^"?sep=(.)"?[,;\t]*\n/i;

/** `more` says that the text goes on, so its last row is left for later. */
function parse(text: string, delimiter: string, more: boolean, preview = 0): Papa.ParseResult<string[]> {
  // Papa.parse streams a Blob only through FileReader, and then splits characters between chunks.
  return new Papa.Parser({ delimiter, newline: '\n', preview }).parse(text, 0, more);
}

/** How well a separator explains the rows: most of them split, into equally many cells, with no quotes left over. */
function fit(rows: string[][]): number {
  const split = rows.filter((row) => row.length > 1);
  // Below a title, every row splits. In a list, the separator is only part of some lines' text.
  const below = rows.slice(rows.findIndex((row) => row.length > 1));
  if (rows[0]?.length === 1 && (split.length < 2 || split.length <= below.length * 0.6)) return 0;
  const widths = new Map<number, number>();
  for (const { length } of split) widths.set(length, (widths.get(length) ?? 0) + 1);
  const strayQuotes = split.filter((row) => row.some((cell) => /^ ?"|"$/.test(cell))).length;
  return (Math.max(0, ...widths.values()) + split.length - strayQuotes / 2) / Math.max(1, rows.length);
}

/** Papa's own guess gives up on a title, and takes decimal commas for separators. */
function findSeparator(sample: string, more: boolean): string {
  const [first = '', ...rest] = sample.split('\n', SAMPLE_ROWS).filter((line) => line.trim() !== '');
  if (!/[\t;|,]/.test(first) && rest.every((line) => isMissing(line.trim()) || readNumber(line.trim())))
    return NO_SEPARATOR;
  const fits = SEPARATORS.map((separator) =>
    fit(
      parse(sample, separator, more && rest.length > 0, SAMPLE_ROWS).data.filter((row) => row.join('').trim() !== ''),
    ),
  );
  const best = Math.max(...fits);
  return (best > 0 && SEPARATORS[fits.indexOf(best)]) || NO_SEPARATOR;
}

function countLines(text: string, end: number): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at !== -1 && at < end; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

function unclosedQuote(line: number): Error {
  return new Error(
    t(
      'Line {line} opens a quotation mark that does not close at the end of its value, so the rows after it cannot be told apart. Close or remove it, and write a quotation mark inside a value twice ("").',
      { line },
    ),
  );
}

export function csvSource(file: Blob, answers: Answers): Source {
  async function* batches(onShare?: (share: number) => void): AsyncIterable<Row[]> {
    let separator: string | undefined;
    let pending = '';
    let rows = 0;
    let line = 1;
    for await (const [chunk, share] of textChunks(file, answers)) {
      const more = share < 1;
      let text = pending + chunk;
      if (separator === undefined) {
        separator = DECLARED.exec(text)?.[1] ?? findSeparator(text, more);
        text = text.replace(DECLARED, '\n');
      }
      // The closing line break lets spaces follow the last quotation mark, as they may any other.
      const { data, errors, meta } = parse(more ? text : `${text}\n`, separator, more);
      const fault = errors.find(({ row = 0 }) => !more || row < data.length);
      if (fault) throw unclosedQuote(line + countLines(text, fault.index ?? 0));
      line += countLines(text, meta.cursor);
      pending = text.slice(meta.cursor);
      if (pending.length > MAX_ROW_LENGTH) {
        throw new Error(
          t(
            'The row at line {line} is over 10 million characters long. Look there for a quotation mark that is not closed.',
            { line },
          ),
        );
      }
      onShare?.(share);
      yield data.map((cells) => rowOf(++rows, cells));
    }
  }
  return { name: '', separated: true, batches };
}

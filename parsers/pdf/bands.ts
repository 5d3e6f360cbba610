// Finds where on a page the pieces stand in rows and columns, whatever order the file draws them in.
import { areLevel, type Line, overlapOf, UNSPACED } from './pieces';

// In font sizes.
const LINE_PITCH = 2.2;
const ROW_PITCH = 3.6;
const PROSE_WIDTH = 11;
const LONGEST_CELL_LINES = 6;
const SHORT_CHARACTERS = 25;

const follows = (line: Line, above: Line): boolean =>
  line.depth > above.depth + line.size / 2 &&
  line.depth - above.depth < line.size * LINE_PITCH &&
  Math.abs(line.start - above.start) < line.size * 4;

/** The lines of paragraphs. Two columns of them are no table. */
function proseAmong(pieces: Line[]): Set<Line> {
  const chains: Line[][] = [];
  for (const [index, piece] of pieces.entries()) {
    const above = pieces[index - 1];
    if (above && follows(piece, above)) chains.at(-1)?.push(piece);
    else chains.push([piece]);
  }
  const isProse = (chain: Line[], index: number): boolean => {
    const [first, last] = [chain[0] as Line, chain.at(-1) as Line];
    const width = chain.reduce((widest, { start, end }) => Math.max(widest, end - start), 0);
    const full = chain.filter(({ start, end }) => end - start > width * 0.7).length;
    const runsOn = chain
      .slice(1)
      .some(({ text }) => /^\p{Ll}/u.test(text) || UNSPACED.test(text.charAt(0)) || !/\p{Lu}|\d/u.test(text));
    // A cell has one row beside it. Text beside a table has several.
    const startsTable = (near: Line): boolean =>
      pieces.some(
        (other) =>
          other !== near &&
          Math.abs(other.start - near.start) < 1 &&
          other.depth > first.depth - first.size / 2 &&
          other.depth < last.depth + last.size / 2 &&
          /^\d/.test(other.text),
      );
    const isCell = [chains[index - 1]?.at(-1), chains[index + 1]?.[0]].some(
      (near) =>
        near &&
        chain.length <= LONGEST_CELL_LINES &&
        near.text.length < SHORT_CHARACTERS &&
        !startsTable(near) &&
        near.depth > first.depth - first.size &&
        near.depth < last.depth + last.size,
    );
    return chain.length > 1 && width > first.size * PROSE_WIDTH && full * 3 >= chain.length && runsOn && !isCell;
  };
  return new Set(chains.filter(isProse).flat());
}

/** Court papers and drafts number their lines in the margin, which would break every sentence. */
export function withoutLineNumbers(pieces: Line[]): Line[] {
  const left = pieces.reduce(
    (least, { text, start }) => (/^\d+$/.test(text) ? least : Math.min(least, start)),
    Infinity,
  );
  const numbers = pieces
    .filter(({ text, end }) => /^\d{1,4}$/.test(text) && end < left)
    .sort((a, b) => a.depth - b.depth);
  const counts =
    numbers.length >= 10 && numbers.every(({ text }, index) => Number(text) === Number(numbers[0]?.text) + index);
  if (!counts) return pieces;
  const rest = pieces.filter((piece) => !numbers.includes(piece));
  const sentences = [...proseAmong(rest)].filter((line) => numbers.some((number) => areLevel(number, line)));
  return sentences.length * 4 >= numbers.length ? rest : pieces;
}

function rowsOf(pieces: Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const piece of pieces.toSorted((a, b) => a.depth - b.depth)) {
    const row = rows.at(-1);
    const isBeside =
      row?.[0] &&
      areLevel(row[0], piece) &&
      (piece.depth - row[0].depth < piece.size / 4 || row.every((each) => overlapOf(each, piece) <= 0));
    if (isBeside) row.push(piece);
    else rows.push([piece]);
  }
  return rows.map((row) => row.sort((a, b) => a.start - b.start));
}

/** Each band is the rows of what may be a table. */
export function bandsOf(pieces: Line[]): Line[][][] {
  const prose = proseAmong(pieces);
  const bands: Line[][][] = [];
  let band: Line[][] = [];
  for (const row of rowsOf(pieces.filter((piece) => !prose.has(piece)))) {
    const [piece, above] = [row[0] as Line, band.at(-1)?.[0]];
    const full = band.findLast(({ length }) => length > 1) ?? [];
    const reach = { start: full[0]?.start ?? 0, end: full.at(-1)?.end ?? 0 };
    const isParted =
      !above ||
      piece.depth - above.depth > Math.max(piece.size, above.size) * ROW_PITCH ||
      (row.length === 1 &&
        (piece.size > above.size * 1.1 || full.filter((cell) => overlapOf(cell, piece) > 0).length > 1)) ||
      [...prose].some((line) => line.depth > above.depth && line.depth < piece.depth && overlapOf(line, reach) > 0);
    if (isParted) band = [];
    if (band.length === 0 && row.length > 1) bands.push(band);
    if (band.length > 0 || row.length > 1) band.push(row);
  }
  // A last line of one piece belongs to the table only as the rest of a cell.
  const isRest = ([piece]: Line[], [first]: Line[] = []): boolean =>
    Boolean(piece && first && piece.depth - first.depth < piece.size * 1.4 && piece.start > first.start - 1);
  return bands.map((rows) => {
    let end = rows.findLastIndex(({ length }) => length > 1) + 1;
    const left = rows[end - 1]?.[0]?.end ?? 0;
    while (rows[end] && isRest(rows[end] ?? [], rows[end - 1]) && (rows[end]?.[0]?.start ?? 0) > left) end++;
    return rows.slice(0, end);
  });
}

// One page's pieces as paragraphs and tables, in the order in which a person reads them.
import { pipeTable } from '@/lib/pipe-table';
import { bandsOf, withoutLineNumbers } from './bands';
import {
  areLevel,
  CELL_GAP,
  extend,
  gapOf,
  LIST_ITEM,
  type Line,
  overlapOf,
  piecesOf,
  type Run,
  UNSPACED,
} from './pieces';
import { type Table, tableOf } from './table';

// In font sizes.
const MAX_LINE_PITCH = 2.6;
const HEADING_SIZE = 1.15;
/** Tables and order cost time that grows with the square of this. A map has more pieces, and no page of text has. */
const MOST_PIECES = 3000;

const DOT_LEADER = /(?: ?\.){5,} ?/g;

type Block = Line & { table?: Table };

/** The pieces of a line that is no table's are joined again, with a tab across a wide gap. */
function linesOf(blocks: Block[]): Block[] {
  const lines: Block[] = [];
  for (const block of blocks) {
    const line = lines.at(-1);
    if (!line || line.table || block.table || !areLevel(line, block)) lines.push({ ...block });
    else extend(line, block, gapOf(line, block) > CELL_GAP ? '\t' : ' ');
  }
  return lines.map((line) => ({ ...line, text: line.text.replace(DOT_LEADER, '\t') }));
}

/** The file's own order, which has columns right, except that nothing comes before what stands above it. */
function inReadingOrder(blocks: Block[]): Block[] {
  const precedes = (a: Block, b: Block): boolean =>
    areLevel(a, b) ? a.end <= b.start && gapOf(a, b) < CELL_GAP / 2 : a.depth < b.depth && overlapOf(a, b) > 0;
  const waits = new Map(blocks.map((block) => [block, blocks.filter((other) => precedes(other, block)).length]));
  const ordered: Block[] = [];
  while (waits.size > 0) {
    const left = [...waits.keys()];
    const next = left.find((block) => waits.get(block) === 0) ?? (left[0] as Block);
    waits.delete(next);
    ordered.push(next);
    for (const [block, count] of waits) if (precedes(next, block)) waits.set(block, count - 1);
  }
  return ordered;
}

function blocksOf(all: Line[], earlier: Table | undefined): Block[] {
  if (all.length > MOST_PIECES) return linesOf(all);
  const pieces = withoutLineNumbers(all);
  const tableAt = new Map<Line, Block>();
  let before = earlier;
  for (const band of bandsOf(pieces)) {
    const table = tableOf(band, before);
    if (!table) continue;
    before = table;
    const cells = band.flat();
    const [start, end] = [Math.min(...cells.map((cell) => cell.start)), Math.max(...cells.map((cell) => cell.end))];
    const block = { ...(cells[0] as Line), start, end, table };
    for (const cell of cells) tableAt.set(cell, block);
  }
  return linesOf(inReadingOrder([...new Set(pieces.map((piece) => tableAt.get(piece) ?? piece))]));
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
}

function paragraphsOf(lines: Block[]): Block[][] {
  const pitches = lines.map((line, index) => (line.depth - (lines[index - 1]?.depth ?? line.depth)) / line.size);
  const usualPitch = quantile(
    pitches.filter((pitch) => pitch > 0.8 && pitch < MAX_LINE_PITCH),
    0.25,
  );
  const paragraphs: Block[][] = [];
  for (const [index, line] of lines.entries()) {
    const pitch = pitches[index] ?? 0;
    const sameSize = Math.abs(line.size / (lines[index - 1]?.size ?? 0) - 1) < 0.1;
    if (!line.table && !lines[index - 1]?.table && sameSize && pitch > 0 && pitch <= usualPitch * 1.15)
      paragraphs.at(-1)?.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

/** Whether a line ended only because the next word did not fit. */
function wraps(line: Line, next: Line, width: number): boolean {
  if (line.text.includes('\t') || next.text.includes('\t') || LIST_ITEM.test(next.text)) return false;
  const word = UNSPACED.test(next.text.charAt(0)) ? 2 : next.text.search(/\s|$/) + 1;
  const wordWidth = ((next.end - next.start) * word) / next.text.length;
  // The lines of a list or an address are all short, which says nothing of where the margin is.
  return width > line.size * 12 && line.end - line.start + wordWidth + line.size * 2 > width;
}

function joinLines(lines: Line[]): string {
  const width = lines.reduce((widest, { start, end }) => Math.max(widest, end - start), 0);
  const joined = lines.map((line, index) => {
    const next = lines[index + 1];
    if (!next) return line.text;
    if (!wraps(line, next, width)) return `${line.text}\n`;
    if (/(?:^|[\s(])\p{L}+\p{Ll}[-\u00ad\u2010]$/u.test(line.text) && /^\p{Ll}/u.test(next.text))
      return line.text.slice(0, -1);
    const unspaced =
      /\S-$/.test(line.text) || (UNSPACED.test(line.text.slice(-1)) && UNSPACED.test(next.text.charAt(0)));
    return unspaced ? line.text : `${line.text} `;
  });
  return joined.join('');
}

/** One page as Markdown, and its widest table, which may go on in the next. */
export function layOut(runs: Run[], earlier?: Table): { text: string; table?: Table } {
  const pieces = piecesOf(runs);
  const bodySize = quantile(
    pieces.flatMap(({ text, size }) => Array<number>(Math.ceil(text.length / 10)).fill(size)),
    0.5,
  );
  const blocks = blocksOf(pieces, earlier);
  const paragraphs = paragraphsOf(blocks).map((paragraph) => {
    if (paragraph[0]?.table) return pipeTable(paragraph[0].table.rows);
    const text = joinLines(paragraph);
    const isHeading =
      text.length < 150 && paragraph.length < 4 && paragraph.every(({ size }) => size > bodySize * HEADING_SIZE);
    return isHeading ? `## ${text.replace(/\s+/g, ' ')}` : text;
  });
  const tables = blocks.flatMap(({ table }) => table ?? []);
  return { text: paragraphs.join('\n\n'), table: tables.sort((a, b) => a.columns.length - b.columns.length).at(-1) };
}

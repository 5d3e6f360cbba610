import type { Cell, QueryResult } from '@/schema/tables/tables';

export const PAGE_ROWS = 8;

// In pixels, as tables.css and query-result.css have them.
const LINE = 18;
const AROUND_A_ROW = 9;
/** The SQL, the header, a scroll bar and the buttons. */
const AROUND_THE_ROWS = 104;
const CHARACTERS_A_LINE = 40;
const MOST_LINES = 4;

const linesOf = (cell: Cell): number =>
  String(cell)
    .split('\n', MOST_LINES)
    .reduce((sum, line) => sum + Math.ceil((line.length || 1) / CHARACTERS_A_LINE), 0);

/** A result's height, from the rows that the model was sent. The table keeps to it, and scrolls if it needs more. */
export function roomFor({ rows, total }: QueryResult): number {
  const heights = Array.from({ length: Math.min(total, PAGE_ROWS) }, (_, place) => {
    const lines = Math.max(1, ...(rows[place] ?? rows[0] ?? []).map(linesOf));
    return Math.min(MOST_LINES, lines) * LINE + AROUND_A_ROW;
  });
  return heights.reduce((sum, height) => sum + height, AROUND_THE_ROWS);
}

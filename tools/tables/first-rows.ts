import { clip } from '@/lib/text';
import type { Cell } from '@/schema/tables/tables';
import { countTokens } from '@/tools/reading/tokens';

const SHORTEST_CELL = 20;

export const CLIPPED_NOTE = 'Cells that end in … are shortened: read on with substr() in query_database.';

const costOf = (row: unknown): number => countTokens(JSON.stringify(row));

/** Halves the longest cells until the row fits, or they are all short. */
export function shortened(row: Cell[], tokens: number): Cell[] {
  let length = row.reduce((longest: number, cell) => Math.max(longest, String(cell).length), 0);
  let cells = row;
  while (length > SHORTEST_CELL && costOf(cells) > tokens) {
    length = Math.ceil(Math.min(length / 2, tokens * 5));
    cells = row.map((cell) => (typeof cell === 'string' ? clip(cell, length) : cell));
  }
  return cells;
}

/** As many as fit in `tokens`, but always the first. */
export function rowsWithin<Row>(rows: Row[], tokens: number): Row[] {
  let spent = 0;
  const end = rows.findIndex((row, place) => {
    spent += costOf(row);
    return place > 0 && spent > tokens;
  });
  return end < 0 ? rows : rows.slice(0, end);
}

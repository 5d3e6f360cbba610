import { readDate } from '@/lib/dates';
import { isCode, isMissing } from '@/lib/numbers';
import { readAmount } from './amounts';
import type { Raw, Row } from './source';

export function kindOf(cell: Raw = ''): 'none' | 'number' | 'date' | 'word' {
  if (isMissing(cell)) return 'none';
  if (readAmount(cell) || isCode(cell)) return 'number';
  return readDate(cell) ? 'date' : 'word';
}

export const isValue = (cell: Raw = ''): boolean => ['number', 'date'].includes(kindOf(cell));

/** The places at which a row has a word, and most of the rows below have a number or a date. */
export const wordsOverValues = ({ cells }: Row, below: Row[]): number[] =>
  [...cells.keys()].filter((place) => {
    const kinds = below.map((row) => kindOf(row.cells[place]));
    const words = kinds.filter((kind) => kind === 'word').length;
    return kindOf(cells[place]) === 'word' && kinds.filter((kind) => kind !== 'none').length > 2 * words;
  });

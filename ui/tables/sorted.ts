import type { Cell } from '@/schema/tables/tables';

export interface Order {
  place: number;
  descending: boolean;
}

/** Numbers come before text, INV-9 before INV-10, and empty cells last either way. */
export function sorted(rows: Cell[][], { place, descending }: Order): Cell[][] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const ascending = (a: string | number, b: string | number): number => {
    if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
    return typeof b === 'number' ? 1 : compare(a, b);
  };
  return rows.toSorted(({ [place]: a = null }, { [place]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return descending ? ascending(b, a) : ascending(a, b);
  });
}

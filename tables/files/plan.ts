import type { Cell, Column } from '@/schema/tables/tables';
import type { Example, Profile } from './profile';
import type { Ask } from './questions';
import { type Raw, shown, textOf } from './source';

/** A column of the result, and how to make its cells from those at `index` in the file. */
export interface Plan {
  column: Column;
  index: number;
  convert: (cell: Raw) => Cell;
}

export interface Context {
  header: string[];
  profiles: Profile[];
  ask: Ask;
  notes: string[];
}

export interface Field extends Pick<Column, 'name' | 'label'> {
  index: number;
  profile: Profile;
}

/** How a message names a column, and a cell of it. */
export function about({ label, name }: Field, example?: Example): Record<string, string | number> {
  return { column: shown(label || name), ...(example && { cell: shown(example.cell), row: example.row }) };
}

export function asText({ name, label, index }: Field): Plan {
  return { column: { name, label, type: 'text' }, index, convert: (cell) => (cell === '' ? null : textOf(cell)) };
}

// Cells that span several rows or columns. A label belongs to each of its rows, and an amount counts once.
import { MAX_COLUMNS } from '@/schema/tables/files';
import { readAmount } from './amounts';
import type { Layout } from './header';
import { identifier, namesKey } from './names';
import type { Profile } from './profile';
import type { Ask } from './questions';
import { type Raw, type Row, type Source, shown, textOf } from './source';
import { t } from './words';

/** Rows count from 1 and columns from 0. Both ends are inside it. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Gives the rows their `above` and `beside`. */
export function withMerges(batches: Source['batches'], merges: Merge[]): Source['batches'] {
  if (merges.length === 0) return batches;
  const byTop = new Map(merges.map(({ top }): [number, Merge[]] => [top, []]));
  for (const merge of merges) byTop.get(merge.top)?.push(merge);
  return async function* (onShare) {
    const open = new Map<number, Merge & { cell: Raw }>();
    for await (const batch of batches(onShare)) {
      for (const row of batch) {
        for (const { left, top, bottom, cell } of open.values()) {
          if (bottom < row.number) open.delete(left);
          else row.above = Object.assign(row.above ?? [], { [left]: { cell, top } });
        }
        for (const merge of byTop.get(row.number) ?? []) {
          const cell = row.cells[merge.left];
          if (!cell) continue;
          if (merge.bottom > merge.top) open.set(merge.left, { ...merge, cell });
          row.beside ??= [];
          for (let place = merge.left + 1; place <= Math.min(merge.right, MAX_COLUMNS); place++)
            row.beside[place] = cell;
        }
      }
      yield batch;
    }
  };
}

/** Decides in the first pass, column by column, and does the same again in the second. */
export class FillingDown {
  readonly notes: string[] = [];
  private readonly numbersAreLabels = new Map<number, boolean>();

  constructor(
    private readonly layout: Layout,
    private readonly profiles: Profile[],
    private readonly ask: Ask,
  ) {}

  filled(row: Row): Row {
    if (!row.above) return row;
    const cells = [...row.cells];
    row.above.forEach(({ cell, top }, place) => {
      if (top >= this.layout.start && !cells[place] && this.isLabel(cell, place, top)) cells[place] = cell;
    });
    return { ...row, cells: Array.from(cells, (cell) => cell ?? '') };
  }

  private isLabel(cell: Raw, place: number, row: number): boolean {
    const known = this.numbersAreLabels.get(place);
    if (known || !readAmount(cell)) return true;
    if (known === false) return false;
    const header = this.layout.header[place] || `column_${place + 1}`;
    const about = { column: shown(header), cell: shown(cell), row };
    const isWhole = /^\d+$/.test(textOf(cell)) && !this.profiles[place]?.decimals.point;
    const isLabel =
      isWhole &&
      (namesKey(identifier(header, '')) ||
        this.ask(
          `merged:${place}`,
          t('{column} has {cell} in row {row}, merged over several rows. What is it?', about),
          [
            ['once', t('An amount, which counts once')],
            ['each', t('A label, which belongs to each row')],
          ],
        ) === 'each');
    if (!isLabel)
      this.notes.push(
        t('An amount of {column} that spans rows, such as {cell} in row {row}, is in the first of them alone.', about),
      );
    this.numbersAreLabels.set(place, isLabel);
    return isLabel;
  }
}

// A grid draws only the rows in view, in any order and in several panes. Its ARIA indexes say what belongs where.
import { closest, drawnText } from '@/page/drawn';
import type { Item } from './items';
import { tidy } from './text';

export const GRID = '[role=grid], [role=treegrid]';

const indexOf = (element: Element | undefined, name: 'aria-rowindex' | 'aria-colindex'): number =>
  Number(element && closest(element, `[${name}]`)?.getAttribute(name)) || 0;

/** The grid's items row by row, each row under its number and each cell with its column's name. */
export function inGridOrder(grid: Element, items: Item[]): Item[] {
  const headers = new Map(
    Array.from(grid.querySelectorAll('[role=columnheader][aria-colindex]'), (header) => [
      indexOf(header, 'aria-colindex'),
      tidy(drawnText(header)),
    ]),
  );
  const placed = items
    .map((item) => ({
      item,
      row: indexOf(item.element, 'aria-rowindex'),
      column: indexOf(item.element, 'aria-colindex'),
    }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
  const count = Number(grid.getAttribute('aria-rowcount'));
  let rowLine: Item | undefined;
  return placed.flatMap(({ item, row, column }, index) => {
    if (row === 0) return item;
    const begins = row !== placed[index - 1]?.row;
    if (begins)
      rowLine = { kind: 'notice', text: `Row ${row}${count > 0 ? ` of ${count}` : ''}`, element: item.element };
    const group = rowLine?.element;
    const cell = item.kind === 'control' && item.role !== 'clickable' ? { ...item, column: headers.get(column) } : item;
    return [...(begins && rowLine ? [rowLine] : []), cell].map((each) => ({ ...each, group }));
  });
}

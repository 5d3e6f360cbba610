import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, Maximize2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { LANGUAGE, plural, t } from '@/lib/words';
import type { Cell } from '@/schema/tables/tables';
import { IconButton } from '@/ui/icon-button';
import { Downloads, type TableFile } from './downloads';
import { type Order, sorted } from './sorted';
import './tables.css';
import { clip } from '@/lib/text';

const SHOWN_CHARACTERS = 2000;
const SAMPLE_ROWS = 1000;

/** The places that a column's numbers are shown with, so that 640 stands under 1280.50 as 640.00. None for text. */
function placesOf(rows: Cell[][], place: number): number | undefined {
  const cells = rows
    .slice(0, SAMPLE_ROWS)
    .map((row) => row[place] ?? null)
    .filter((cell) => cell !== null);
  if (cells.length === 0 || cells.some((cell) => typeof cell === 'string')) return undefined;
  return cells.every(Number.isInteger) ? 0 : 2;
}

/** Only pads, and never rounds. */
function shown(cell: Cell, places = 0): string {
  if (typeof cell !== 'number') return clip(cell ?? '', SHOWN_CHARACTERS);
  return Number(cell.toFixed(places)) === cell ? cell.toFixed(places) : String(cell);
}

interface Props {
  label: string;
  columns: string[];
  rows: Cell[][];
  /** Above `rows.length` if those are only the first. */
  total: number;
  pageRows: number;
  /** What is downloaded, given the rows in the order on show. */
  file(rows: Cell[][]): TableFile | Promise<TableFile>;
  /** Offered for a table of several pages. */
  onOpen?(): void;
  onSort?(order: Order | undefined): void;
  /** More buttons under the table. */
  children?: ComponentChildren;
}

export function DataTable({ label, columns, rows, total, pageRows, file, onOpen, onSort, children }: Props): VNode {
  const [order, setOrder] = useState<Order>();
  const [wantedPage, setPage] = useState(0);
  const ordered = useMemo(() => (order ? sorted(rows, order) : rows), [rows, order]);
  const places = useMemo(() => columns.map((_, place) => placesOf(rows, place)), [rows]);
  const lastPage = Math.max(0, Math.ceil(rows.length / pageRows) - 1);
  const page = Math.min(wantedPage, lastPage);
  const start = page * pageRows;
  const visible = ordered.slice(start, start + pageRows);
  const range = [start + 1, start + visible.length].map((row) => row.toLocaleString(LANGUAGE)).join('–');
  const kindAt = (place: number): string | undefined => (places[place] === undefined ? undefined : 'number');
  const Arrow = order?.descending ? ArrowDown : ArrowUp;

  function sortBy(place: number): void {
    const again = order?.place === place;
    const next = again && order.descending ? undefined : { place, descending: again };
    setOrder(next);
    onSort?.(next);
    setPage(0);
  }

  return (
    <div class="data-table">
      <div class="data-scroller">
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((name, place) => (
                <th
                  key={place}
                  class={kindAt(place)}
                  aria-sort={order?.place !== place ? undefined : order.descending ? 'descending' : 'ascending'}
                >
                  <button
                    type="button"
                    class="sorter"
                    title={name}
                    aria-label={t('Sort by {name}', { name })}
                    onClick={() => sortBy(place)}
                  >
                    <span class="sorter-name">{name}</span>
                    {order?.place === place && <Arrow aria-hidden />}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {visible.map((row, number) => (
              <tr key={start + number}>
                {columns.map((_, place) => (
                  <td key={place} class={kindAt(place)}>
                    <div dir={kindAt(place) ? undefined : 'auto'}>{shown(row[place] ?? null, places[place])}</div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="data-tools">
        <span>
          {lastPage > 0
            ? plural(total, '{range} of {count} row', '{range} of {count} rows', { range })
            : plural(total, '{count} row', '{count} rows')}
        </span>
        {lastPage > 0 && (
          <>
            <IconButton
              icon={ChevronLeft}
              label={t('Previous page')}
              onClick={() => setPage(page > 0 ? page - 1 : lastPage)}
            />
            <IconButton
              icon={ChevronRight}
              label={t('Next page')}
              onClick={() => setPage(page < lastPage ? page + 1 : 0)}
            />
          </>
        )}
        {children}
        {onOpen && lastPage > 0 && <IconButton icon={Maximize2} label={t('Open in a tab')} onClick={onOpen} />}
        <Downloads file={() => file(ordered)} />
      </div>
    </div>
  );
}

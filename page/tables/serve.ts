import type { Work } from '@/page/actions/waiting';
import { MAX_PAGE_CELLS } from '@/schema/tables/jobs';
import type { ListProgress, ListRequest, PageTable, PageTables, Swept } from '@/schema/tables/page-tables';
import { findLists } from './find-lists';
import { type Fields, hasText, type List } from './list';
import { moreControl, pagerControl, statedTotal } from './pager';
import { sweep, turn } from './sweep';
import { TooLarge } from './table-list';

/** Looking for a pager takes a pass over the page. */
const MOST_WITH_PAGERS = 10;

/** A grid may draw a row in several parts, and its rows in any order. */
function drawnRows(list: List): Fields[] {
  const items = [...list.items(), ...list.footer()];
  const rows = new Map<number, Fields>();
  for (const [place, fields] of list.read(items).entries()) {
    const index = Number(items[place]?.getAttribute('aria-rowindex')) || 2 ** 31 + place;
    rows.set(index, { ...rows.get(index), ...fields });
  }
  return [...rows]
    .sort(([a], [b]) => a - b)
    .map(([, fields]) => fields)
    .filter(hasText);
}

function asDrawn(list: List, _place: number, all: List[]): PageTable {
  const rows = drawnRows(list);
  const hasControls = (): unknown => pagerControl(list, 'next') ?? pagerControl(list, 'back') ?? moreControl(list);
  const goesOn =
    list.box.matches('[aria-rowcount="-1"]') ||
    (all.length <= MOST_WITH_PAGERS && ((statedTotal(list, rows.length) ?? 0) > rows.length || Boolean(hasControls())));
  return { title: list.title, shape: list.shape, columns: list.columns(), rows, goesOn };
}

function look(): PageTables {
  const url = location.href;
  try {
    const tables = findLists().map(asDrawn);
    const cells = tables.reduce((sum, { columns, rows }) => sum + columns.length * rows.length, 0);
    return cells > MAX_PAGE_CELLS ? { url } : { url, tables };
  } catch (error) {
    if (error instanceof TooLarge) return { url };
    throw error;
  }
}

/** Answers the background for one document. Null means that the work was begun in another. */
export function serveLists(): (request: ListRequest) => PageTables | ListProgress | null {
  let work: Work<Swept | undefined> | undefined;
  let turned = false;
  const onTurn = (): void => {
    turned = true;
  };
  return (request) => {
    if (request.type === 'look') return look();
    if (request.type !== 'resume') {
      turned = false;
      work = request.type === 'sweep' ? sweep(request.shape) : turn(request.shape, request.way, onTurn);
    }
    const step = work?.next(request.type === 'resume' && request.loading);
    return step ? { url: location.href, finished: Boolean(step.done), turned, swept: step.value ?? undefined } : null;
  };
}

// Reads every row of one page of a list: those that are drawn, those that scrolling draws, and those behind "Load more".
import { click } from '@/page/actions/mouse';
import { paneOf, scrollBy } from '@/page/actions/scroll';
import { settling, until, type Work } from '@/page/actions/waiting';
import { MAX_PAGE_CELLS, MAX_RESULT_ROWS } from '@/schema/tables/jobs';
import type { Shortfall, Swept } from '@/schema/tables/page-tables';
import { listShaped } from './find-lists';
import { type Fields, hasText, type List } from './list';
import { moreControl, pagerControl, statedTotal } from './pager';

const QUIET_MS = 40;
const ANSWER_MS = 4000;
/** How long the end of a list is watched for more. */
const END_MS = 1500;
const UNDRAWN_PX = 200;

type Found = { rows: Fields[]; shortfall?: Shortfall };

const topOf = (pane: Element): number => (pane === document.scrollingElement ? 0 : pane.getBoundingClientRect().top);
const placeIn = (pane: Element, item: Element): number =>
  item.getBoundingClientRect().top - topOf(pane) + pane.scrollTop;
const hasPager = (list: List): boolean => Boolean(pagerControl(list, 'next') ?? pagerControl(list, 'back'));
const isFull = (count: number, list: List): boolean =>
  count >= MAX_RESULT_ROWS || count * list.columns().length > MAX_PAGE_CELLS;

/** Brings a row to the top, so that it is still drawn and those after it are too. Returns whether the pane moved. */
function scrollPast(pane: Element, item: Element | undefined): boolean {
  const from = pane.scrollTop;
  scrollBy(pane, { top: Math.max(item ? placeIn(pane, item) - from : 0, pane.clientHeight / 2) });
  return pane.scrollTop > from;
}

function* toStart(pane: Element, side: 'top' | 'left'): Work {
  const by = side === 'top' ? pane.scrollTop : pane.scrollLeft;
  if (by !== 0) yield* settling(pane, () => scrollBy(pane, { [side]: -by }), QUIET_MS * 3);
}

function use(control: Element): void {
  const { left, top, width, height } = control.getBoundingClientRect();
  click({ element: control, clientX: left + width / 2, clientY: top + height / 2 });
}

const indexOf = (row: Element): number => Number(row.getAttribute('aria-rowindex'));

/** A grid numbers its rows. It may draw one in several parts, and only the columns in view. */
function* sweepNumbered(list: List, pane: Element): Work<Found> {
  const rows = new Map<number, Fields>();
  const last = Number(list.box.getAttribute('aria-rowcount'));
  const across = paneOf(list.box, 'right');
  const isPaged = hasPager(list);
  let shortfall: Shortfall | undefined;

  function* downwards(): Work {
    yield* toStart(pane, 'top');
    const seen = new Set<number>();
    let next = Math.min(...list.items().map(indexOf));
    function take(): boolean {
      const items = list.items().filter((item) => !seen.has(indexOf(item)));
      for (const [place, fields] of list.read(items).entries()) {
        const index = indexOf(items[place] as Element);
        if (hasText(fields) && seen.add(index)) rows.set(index, { ...rows.get(index), ...fields });
      }
      const from = next;
      while (seen.has(next)) next++;
      return next > from;
    }
    const rowAt = (index: number): Element | undefined => list.items().find((item) => indexOf(item) === index);
    for (take(); !(last > 0 && next > last) && !isFull(rows.size, list); ) {
      // A grid may draw a row's cells over several frames.
      const moved = yield* settling(pane, () => scrollPast(pane, rowAt(next - 1)), QUIET_MS);
      if (yield* until(take, moved || rowAt(next) ? ANSWER_MS : isPaged ? 0 : END_MS)) continue;
      const later = [...seen, ...list.items().map(indexOf)].filter((index) => index > next);
      if (!rowAt(next) && later.length === 0) {
        if (moved) shortfall = document.hidden ? 'hidden' : 'stuck';
        return;
      }
      if (!rowAt(next)) shortfall = 'gap';
      next = rowAt(next) ? next + 1 : Math.min(...later);
      while (seen.has(next)) next++;
    }
  }

  const lacksColumns = (): boolean =>
    list.columns().filter(({ isLink }) => !isLink).length < Number(list.box.getAttribute('aria-colcount')) ||
    list.columns().some(({ label }) => !label);
  yield* toStart(across, 'left');
  for (let left = -1; across.scrollLeft > left && !shortfall; ) {
    left = across.scrollLeft;
    yield* downwards();
    if (lacksColumns() && list.box.contains(across))
      yield* settling(across, () => scrollBy(across, { left: across.clientWidth * 0.8 }), QUIET_MS * 3);
  }
  return { rows: [...rows].sort(([a], [b]) => a - b).map(([, fields]) => fields), shortfall };
}

function inDrawnOrder(items: Element[]): Element[] {
  if (!items[0] || getComputedStyle(items[0]).position !== 'absolute') return items;
  const placed = items.map((item) => ({ item, box: item.getBoundingClientRect() }));
  return placed.sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left).map(({ item }) => item);
}

/** Rows that are really equal must both be kept, so a row is known by its place: all after the last one read is new. */
function* sweepPlaced(first: List, firstPane: Element): Work<Found> {
  let [list, pane] = [first, firstPane];
  const found: Found = { rows: [] };
  let last:
    | { item: Element; text: string | null; top: number; left: number; start: Element; count: number }
    | undefined;

  function startOfNew(items: Element[]): number {
    if (!last) return 0;
    const { item, text, top, left, start, count } = last;
    const hasGrown = items.length > count && items[0] === start && items[count - 1] === item;
    if (hasGrown && item.textContent === text) return count;
    const distance = (each: Element): number =>
      Math.abs(placeIn(pane, each) - top) + Math.abs(each.getBoundingClientRect().left - left);
    const [same] = items.filter((each) => each.textContent === text).sort((a, b) => distance(a) - distance(b));
    const anchor = same ?? items.find((each) => each === item && distance(each) < 2);
    if (!anchor) found.shortfall = 'gap';
    return anchor ? items.indexOf(anchor) + 1 : 0;
  }
  function take(): boolean {
    if (!list.box.isConnected) {
      const again = listShaped(list.shape);
      if (!again) return false;
      // The first has the columns of all that was read.
      list = { ...again, read: first.read };
      pane = paneOf(list.items()[0] ?? list.box);
    }
    const items = inDrawnOrder(list.items().filter((item) => item.textContent?.trim()));
    const [start, item] = [items[0], items.at(-1)];
    if (!start || !item) return false;
    const fresh = list.read(items.slice(startOfNew(items))).filter(hasText);
    const { left } = item.getBoundingClientRect();
    last = { item, text: item.textContent, top: placeIn(pane, item), left, start, count: items.length };
    for (const fields of fresh) found.rows.push(fields);
    return fresh.length > 0;
  }

  yield* toStart(pane, 'top');
  take();
  const isPaged = hasPager(list);
  const roomBelow = list.box.getBoundingClientRect().bottom - (last?.item.getBoundingClientRect().bottom ?? 0);
  if (isPaged && pane === document.scrollingElement && roomBelow < UNDRAWN_PX && !moreControl(list)) return found;

  while (!isFull(found.rows.length, first)) {
    const moved = yield* settling(pane, () => scrollPast(pane, last?.item), QUIET_MS);
    if (take() || moved) continue;
    const more = moreControl(list);
    if (more) yield* settling(more, () => use(more), QUIET_MS);
    if (yield* until(take, more ? ANSWER_MS : isPaged ? 0 : END_MS)) continue;
    if (more && moreControl(list)) found.shortfall = 'stuck';
    // A tab that is not shown does not learn that its end has come into view.
    else if (document.hidden && !isPaged && !more) found.shortfall ??= 'hidden';
    break;
  }
  return found;
}

/** A page may draw its header first, or a single line that says that it is loading. */
function withRows(shape: string): List | undefined {
  const list = listShaped(shape);
  const rows = list?.read(list.items().slice(0, 2)) ?? [];
  const isPlaceholder = list?.items().length === 1 && list.items()[0]?.querySelector('[colspan]:only-child');
  return rows.some(hasText) && !isPlaceholder ? list : undefined;
}

export function* sweep(shape: string): Work<Swept | undefined> {
  const list = yield* until(() => withRows(shape), ANSWER_MS);
  const item = list?.items()[0];
  if (!list || !item) return undefined;
  const { rows, shortfall } = yield* (indexOf(item) > 0 ? sweepNumbered : sweepPlaced)(list, paneOf(item));
  return {
    columns: list.columns(),
    rows,
    stated: statedTotal(list, rows.length),
    shortfall: isFull(rows.length, list) ? 'size' : shortfall,
  };
}

/** Uses the pager, and waits for other rows. `onTurn` is called as it does. */
export function* turn(shape: string, way: 'next' | 'back', onTurn: () => void): Work<undefined> {
  const list = yield* until(() => withRows(shape), ANSWER_MS);
  const control = list && pagerControl(list, way);
  if (!list || !control) return;
  const shown = (): string => (list.box.isConnected ? list.items().map(({ textContent }) => textContent) : []).join();
  const before = shown();
  onTurn();
  use(control);
  yield* until(() => shown() !== before, ANSWER_MS);
  yield* settling(list.box, () => {}, QUIET_MS * 2);
}

// Takes a list from its first page to its last, and says whether that was all of it.
import { tellPage } from '@/platform/acting/hold';
import { inTurn } from '@/platform/acting/turns';
import type { Permit } from '@/schema/ports';
import { MAX_PAGE_CELLS, MAX_RESULT_ROWS } from '@/schema/tables/jobs';
import type { Gathered, Sheet, Shortfall } from '@/schema/tables/page-tables';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import { workInPage } from './page-script';

const MOST_PAGES = 2000;

const WHY: Record<Shortfall | 'repeat' | 'lost', string> = {
  gap: 'the list changed while it was scrolled, so rows may be missing or doubled',
  stuck: 'the page gave no more rows when it was asked for them',
  hidden: 'the tab was not in front, and such a tab may not draw or load more rows',
  size: `the limit is ${MOST_PAGES} pages, ${MAX_RESULT_ROWS} rows and ${MAX_PAGE_CELLS} cells`,
  repeat: 'the next page showed the same rows again',
  lost: 'the next page showed no such list',
};

function verdict(count: number, stated: number | undefined, why?: keyof typeof WHY): Pick<Gathered, 'all' | 'note'> {
  if (count === stated) return { all: true, note: `That is the ${stated} that the page states.` };
  const reasons = [stated !== undefined && `the page states ${stated} rows`, why && WHY[why]].filter(Boolean);
  return reasons.length > 0 ? { all: false, note: `This may not be all: ${reasons.join(', and ')}.` } : { all: true };
}

async function gather(permit: Permit, shape: string): Promise<Gathered> {
  async function turns(way: 'next' | 'back'): Promise<boolean> {
    if (await permit.isDenied(permit.reach.site ?? ''))
      throw new ToolError('denied', 'The user has just withdrawn their permission, so nothing was saved.');
    return Boolean((await workInPage(permit, { type: 'turn', shape, way })).turned);
  }
  const sweep = async (): Promise<Awaited<ReturnType<typeof workInPage>>['swept']> =>
    (await workInPage(permit, { type: 'sweep', shape })).swept;

  // A control that leads nowhere, or in a ring, ends the way back too.
  let page: Awaited<ReturnType<typeof sweep>>;
  for (const passed = new Set<string>(); passed.size < MOST_PAGES && (await turns('back')); ) {
    page = await sweep();
    if (passed.size === passed.add(JSON.stringify(page?.rows)).size) break;
  }
  page ??= await sweep();
  if (!page) throw new ToolError('page_changed', 'The list is no longer on the page, so nothing was saved.');

  const columns = new Map<string, Sheet['columns'][number]>();
  const pages = new Map<string, Sheet['rows']>();
  const [header] = page.columns.every(({ label, isLink }) => isLink || !label) ? page.rows : [];
  let { stated } = page;
  let why: keyof typeof WHY | undefined;
  let count = header ? -1 : 0;
  for (;;) {
    for (const column of page.columns) if (!columns.has(column.key)) columns.set(column.key, column);
    // A header that is not marked as one comes again on each page.
    const repeatsHeader = pages.size > 0 && JSON.stringify(page.rows[0]) === JSON.stringify(header);
    pages.set(JSON.stringify(page.rows), page.rows.slice(Number(repeatsHeader)));
    count += page.rows.length - Number(repeatsHeader);
    why ??= page.shortfall;
    stated = page.stated ?? stated;
    if (pages.size >= MOST_PAGES || count >= MAX_RESULT_ROWS || count * columns.size > MAX_PAGE_CELLS) why = 'size';
    if (why === 'size' || !(await turns('next'))) break;
    page = await sweep();
    if (page && !pages.has(JSON.stringify(page.rows))) continue;
    why = page ? 'repeat' : 'lost';
    break;
  }
  const rows = [...pages.values()].flat();
  return { columns: [...columns.values()], rows, ...verdict(rows.length === stated ? stated : count, stated, why) };
}

export function collect(permit: Permit, shape: string): Promise<Gathered> {
  const { tab, turnsPages } = permit.reach;
  if (!tab || !turnsPages) throw OUT_OF_REACH;
  return inTurn(tab.id, permit.signal, async () => {
    await tellPage(tab.id, { hold: 'release' });
    return gather(permit, shape);
  });
}

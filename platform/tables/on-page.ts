import { browser } from 'wxt/browser';
import { siteOf } from '@/permissions/sites';
import type { Reach } from '@/schema/policy';
import { MAX_PAGE_CELLS } from '@/schema/tables/jobs';
import { type PageTable, PageTables } from '@/schema/tables/page-tables';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';

export async function tablesOnPage({ tab, site }: Reach): Promise<PageTable[]> {
  if (!tab) throw OUT_OF_REACH;
  const injection = { target: { tabId: tab.id }, files: ['/read-tables.js' as const] };
  const results = await browser.scripting.executeScript(injection).catch(() => []);
  const page = PageTables.safeParse(results[0]?.result).data;
  if (!page)
    throw new ToolError('unreadable', 'This tab cannot be read. Ask the user to reload it, or to attach a file.');
  if (siteOf(page.url) !== site)
    throw new ToolError('page_changed', 'The tab went to another site, so nothing was saved.', { retryable: true });
  if (page.tables) return page.tables;
  const limit = MAX_PAGE_CELLS.toLocaleString('en');
  throw new ToolError(
    'too_large',
    `The page's tables hold over ${limit} cells. Ask the user to attach them as a file.`,
  );
}

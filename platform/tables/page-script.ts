// The background's side of the script that reads a page's tables and lists.
import { browser } from 'wxt/browser';
import type { z } from 'zod';
import { siteOf } from '@/permissions/sites';
import { patiently } from '@/platform/acting/script';
import { land, TURN_MS, waitFor, watchTraffic } from '@/platform/acting/traffic';
import { sleep } from '@/platform/lifetime';
import type { Permit } from '@/schema/ports';
import { MAX_PAGE_CELLS } from '@/schema/tables/jobs';
import {
  ListProgress,
  type ListRequest,
  type ListWorld,
  type PageTable,
  PageTables,
} from '@/schema/tables/page-tables';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';

/** Nothing if the browser refused, or the document went away or is on another site by now. */
async function ask<Reply>(
  { reach: { tab, site } }: Permit,
  request: ListRequest,
  schema: z.ZodType<Reply>,
): Promise<Reply | undefined> {
  if (!tab || !site) throw OUT_OF_REACH;
  const injection = { target: { tabId: tab.id }, injectImmediately: true };
  const func = (json: string, origin: string): string =>
    JSON.stringify((location.origin === origin && (globalThis as ListWorld).sidehandLists?.(JSON.parse(json))) || null);
  const { executeScript } = browser.scripting;
  if (request.type !== 'resume') await executeScript({ ...injection, files: ['/read-tables.js'] }).catch(() => {});
  const [answer] = await executeScript({ ...injection, func, args: [JSON.stringify(request), site] }).catch(() => []);
  return typeof answer?.result === 'string' ? schema.safeParse(JSON.parse(answer.result)).data : undefined;
}

export async function tablesOnPage(permit: Permit): Promise<PageTable[]> {
  const page = await patiently(permit, ask(permit, { type: 'look' }, PageTables));
  if (!page || siteOf(page.url) !== permit.reach.site)
    throw new ToolError('unreadable', 'This tab cannot be read, or has left its site. Ask the user to reload it.');
  if (page.tables) return page.tables;
  const limit = MAX_PAGE_CELLS.toLocaleString('en');
  throw new ToolError(
    'too_large',
    `The page's tables hold over ${limit} cells. Ask the user to attach them as a file.`,
  );
}

/** Starts some work in the page and resumes it until it ends, or the tab has landed on another document. */
export async function workInPage(permit: Permit, first: ListRequest): Promise<Partial<ListProgress>> {
  const tabId = permit.reach.tab?.id ?? -1;
  const over = new AbortController();
  const signal = AbortSignal.any([permit.signal, over.signal]);
  const traffic = watchTraffic(signal)(tabId);
  const isGone = (): boolean => traffic.closed || traffic.arrived.has(0);
  let known: Partial<ListProgress> = {};
  try {
    for (
      let request = first;
      ;
      request = { type: 'resume', loading: traffic.requests.size + traffic.leaving.size > 0 }
    ) {
      let answered = false;
      const asking = ask(permit, request, ListProgress).finally(() => {
        answered = true;
      });
      // A document that the browser keeps frozen for its Back button never answers.
      const left = waitFor(() => answered || isGone(), Number.POSITIVE_INFINITY, signal).catch(() => {});
      const progress = await Promise.race([asking, left.then(() => undefined)]);
      known = { ...known, ...progress };
      if (!progress || progress.finished) break;
      await sleep(TURN_MS, signal);
    }
    await land(tabId, [0], traffic, signal);
    return known;
  } finally {
    over.abort();
  }
}

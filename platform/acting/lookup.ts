import { browser } from 'wxt/browser';
import { privateSite } from '@/permissions/seen';
import { covers, siteOf } from '@/permissions/sites';
import { siteOfFrame } from '@/platform/frames';
import { tabWithDocument } from '@/platform/tabs';
import { type Action, Listed, type Step } from '@/schema/acting/acting';
import { Inspection } from '@/schema/acting/script';
import type { Tab } from '@/schema/policy';
import { ToolError } from '@/schema/tool-error';
import type { ActingLookup } from '@/schema/tool-ports';
import { ask, isSlow } from './script';

export type IsDenied = (site: string, tool: string) => Promise<boolean>;
type Answer = Inspection & { frameId: number; site: string };

/** No timeout covers a lookup, and a page's dialog would hold it for good. */
const LONGEST_LOOK_MS = 10_000;

export async function sitesOfFrames(tabId: number): Promise<Map<number, string>> {
  const frames = (await browser.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
  const siteAt = (id: number): string | undefined => {
    const frame = frames.find(({ frameId }) => frameId === id);
    return frame && (siteOf(frame.url) ?? siteAt(frame.parentFrameId));
  };
  return new Map(
    frames.flatMap(({ frameId }) => [siteAt(frameId) ?? []].flat().map((site) => [frameId, site] as const)),
  );
}

/** Only a document whose controls this chat has read gives any answer. */
async function askFrames(
  chatId: string,
  tabId: number,
  actions: Action[],
  mayTouch: (site: string) => Promise<boolean>,
): Promise<Answer[]> {
  async function one([frameId, expected]: [number, string]): Promise<Answer[]> {
    const found =
      (await mayTouch(expected)) && (await ask({ tabId, frameId }, { type: 'inspect', chatId, actions }, Inspection));
    return found ? [{ ...found, frameId, site: siteOfFrame(found, expected) }] : [];
  }
  const frames = [...(await sitesOfFrames(tabId))];
  const top = (await Promise.all(frames.filter(([id]) => id === 0).map(one))).flat();
  if (actions.every(({ ref }, index) => ref === undefined || top[0]?.targets[index])) return top;
  return [...top, ...(await Promise.all(frames.filter(([id]) => id !== 0).map(one))).flat()];
}

function stepsOf(actions: Action[], answers: Answer[]): { steps: Step[]; sites: Set<string> } {
  const owners = actions.map(({ ref }, index) =>
    ref === undefined ? undefined : answers.find(({ targets }) => targets[index]),
  );
  const sites = new Set<string>();
  let current = owners.find(Boolean) ?? answers.find(({ frameId }) => frameId === 0);
  const steps = actions.map((action, index): Step => {
    current = action.ref === undefined ? current : owners[index];
    if (current) sites.add(current.site);
    const place = { action, frameId: current?.frameId ?? 0, document: current?.document };
    if (action.do === 'scroll' && action.ref === undefined) return place;
    const target = current?.targets[index];
    if (!target) {
      const what = action.ref === undefined ? 'No control is known' : `There is no [${action.ref}]`;
      const message = `${what} in the page that this tab now shows, so nothing was done. Read it with view "controls".`;
      throw new ToolError('stale_ref', message, { retryable: true });
    }
    if ('code' in target)
      throw new ToolError(target.code, `Nothing was done. ${target.message}`, {
        retryable: target.code === 'stale_ref',
      });
    return { ...place, target };
  });
  return { steps, sites };
}

async function inspect(
  isDenied: IsDenied,
  chatId: string,
  tab: Tab,
  actions: Action[],
): ReturnType<ActingLookup['inspect']> {
  const mayTouch = async (site: string): Promise<boolean> => !(await isDenied(site, 'act_on_page'));
  const pageSite = siteOf(tab.url) ?? '';
  if (!(await mayTouch(pageSite))) return { reach: { site: pageSite }, sites: [pageSite], steps: [] };

  const asking = askFrames(chatId, tab.id, actions, mayTouch);
  if (await isSlow(asking, LONGEST_LOOK_MS)) {
    const message =
      'The page is not responding, so nothing was done. It may show a dialog, which only the user can answer.';
    throw new ToolError('page_busy', message, { retryable: true });
  }
  const { steps, sites } = stepsOf(actions, await asking);
  if (sites.size > 1)
    throw new ToolError('mixed_sites', 'These refs are in frames from different sites. Make one call for each frame.');
  const [site = pageSite] = sites;
  const destinations = steps.flatMap(({ target }) => siteOf(target?.leadsTo ?? '') ?? []);
  return { reach: { site, source: privateSite(site) }, sites: [...new Set([site, ...destinations])], steps };
}

export const actingLookup = (isDenied: IsDenied): ActingLookup => ({
  inspect: (chatId, tab, actions) => inspect(isDenied, chatId, tab, actions),
  async listed(chatId, callId, tabId, site) {
    const frames = [...(await sitesOfFrames(tabId))].filter(([, each]) => covers(site, each));
    const request = { type: 'listed', chatId, callId } as const;
    const asking = Promise.all(frames.map(([frameId]) => ask({ tabId, frameId }, request, Listed.array())));
    return (await isSlow(asking, LONGEST_LOOK_MS)) ? [] : (await asking).flatMap((controls) => controls ?? []);
  },
  async tabToLeave(id) {
    const tab = await tabWithDocument(id);
    if (!tab) throw new ToolError('no_tab', `Tab ${id} is closed or never existed. Leave out tab to open a new one.`);
    const site = siteOf(tab.url);
    if (site && (await isDenied(site, 'open_page')))
      throw new ToolError('denied', 'The user does not allow this in that tab. Leave out tab to open a new one.');
    return tab;
  },
});

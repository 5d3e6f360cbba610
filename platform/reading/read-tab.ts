import { browser } from 'wxt/browser';
import { withoutFragment } from '@/lib/fragment';
import { t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import { MOVED_ON, readFrames } from '@/platform/frames';
import type { Tab } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import { type Embedded, FrameReading, type PageDocument } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import { ToolError } from '@/schema/tool-error';
import { documentOf, refetchPdf } from './fetch-document';
import { exportOf, fetchInPage } from './in-page';

/** Nothing, if the browser refuses: a viewer, an error page, a site without host permission. */
async function inject(tabId: number, frameId: number): Promise<FrameReading | undefined> {
  const injection = { target: { tabId, frameIds: [frameId] }, files: ['/read-frame.js' as const] };
  const results = await browser.scripting.executeScript(injection).catch(() => []);
  return FrameReading.safeParse(results[0]?.result).data;
}

// These tabs cannot be scripted either, but must not be taken for a viewer, whose address is requested again.
const ASLEEP = new ToolError('unreadable', 'The browser has put this tab to sleep. Ask the user to switch to it.');
const NOT_LOADED = new ToolError('unreadable', 'The page in this tab did not load. Ask the user to reload it.');

async function showsError(tabId: number): Promise<boolean> {
  const frame = await browser.webNavigation.getFrame({ tabId, frameId: 0 });
  return frame?.errorOccurred || /^about:\w*error/.test(frame?.url ?? '');
}

/** The file in a tab that cannot be scripted. */
export async function fileInViewer(tab: Tab, permit: Permit): Promise<RawDocument> {
  if (await showsError(tab.id)) throw NOT_LOADED;
  return refetchPdf(withoutFragment(tab.url), permit);
}

export async function refuseAsleep({ id }: Tab): Promise<void> {
  if ((await browser.tabs.get(id)).discarded) throw ASLEEP;
}

const IS_PICTURE = {
  forModel: 'The body of this page is a picture (a canvas), and is not in this text. Look at it with view picture.',
  forUser: t('The body of this page is a picture, not text. Ask a model that sees images to look at it.'),
};

const HEADINGS = { pdf: 'PDF in this page', captions: "The video's captions" };

/** The text of what the page embeds from its own site. The rest stays in `embedded`. */
async function readEmbedded(
  tabId: number,
  all: Embedded[],
  permit: Permit,
): Promise<{ texts: string[]; embedded: Embedded[] }> {
  const [texts, embedded]: [string[], Embedded[]] = [[], []];
  for (const each of all) {
    const raw = await fetchInPage(tabId, each.url, permit);
    const text = raw && (await documentOf(raw, permit).catch(() => undefined))?.text;
    if (text) texts.push(`## ${HEADINGS[each.kind]}\n\n${text.trim()}`);
    else embedded.push(each);
  }
  return { texts, embedded };
}

/** The file that a tab shows in place of a page: a PDF, or a Google document. */
export async function fileOfTab(tab: Tab, permit: Permit): Promise<RawDocument | undefined> {
  await refuseAsleep(tab);
  const [answer] = await browser.scripting
    .executeScript({ target: { tabId: tab.id }, func: () => document.contentType })
    .catch(() => []);
  return !answer?.result || answer.result === 'application/pdf'
    ? fileInViewer(tab, permit)
    : exportOf(tab.id, tab.url, permit);
}

export async function readTab(tab: Tab, permit: Permit): Promise<PageDocument> {
  await refuseAsleep(tab);
  const top = await inject(tab.id, 0);
  if (!top?.content) return documentOf(await fileInViewer(tab, permit), permit);
  // The tab can move on between the decision and the read.
  if (siteOf(top.url) !== permit.reach.site) throw MOVED_ON;
  const exported = await exportOf(tab.id, top.url, permit);
  if (exported) {
    const notes = exported.name?.endsWith('.csv')
      ? ['This is the sheet in view. For sums, make it a table with save_records.']
      : [];
    return { ...(await documentOf(exported, permit)), title: top.content.title, notes };
  }
  const { texts, embedded } = await readEmbedded(tab.id, top.content.embedded ?? [], permit);

  const { read, notes } = await readFrames(tab.id, top, permit, async (frameId) => {
    const reading = await inject(tab.id, frameId);
    return reading?.content && reading;
  });
  const framed = read.flatMap(({ site, content }) =>
    content?.text ? `## Frame from ${siteLabel(site)}\n\n${content.text}` : [],
  );
  return {
    url: top.url,
    title: top.content.title,
    text: [top.content.text, ...texts, ...framed].filter(Boolean).join('\n\n'),
    embedded,
    leavesMuch: top.content.leavesMuch,
    rest: [top, ...read].flatMap(({ content }) => content?.rest || []).join('\n\n'),
    links: [top, ...read].flatMap(({ content }) => content?.links ?? []),
    notes: [top, ...read].some(({ content }) => content?.isPicture) ? [IS_PICTURE, ...notes] : notes,
  };
}

import { browser } from 'wxt/browser';
import { t } from '@/lib/words';
import { siteOf } from '@/permissions/sites';
import { piecesOfQuote, QUOTE_HIGHLIGHT, type QuoteWorld } from '@/schema/reading/quote';

const STYLE = `::highlight(${QUOTE_HIGHLIGHT}) { background-color: #ffe066; color: #000; }`;

/** A fragment names a place in the same page, unless it is a web app's route. */
const pageOf = (address: string): string => address.replace(/#(?![/!]).*/s, '');

function withTextFragment(address: string, quote: string): string {
  // A dash has a meaning of its own in a text directive.
  const encode = (piece: string): string => encodeURIComponent(piece.toWellFormed()).replaceAll('-', '%2D');
  const directives = piecesOfQuote(quote).map((piece) => `text=${encode(piece)}`);
  if (directives.length === 0) return address;
  const url = new URL(address);
  url.hash = `${url.hash.replace(/:~:.*/s, '')}:~:${directives.join('&')}`;
  return url.href;
}

/** Rejects when the browser gives no access to the tab. */
async function highlightIn(target: { tabId: number; allFrames?: true }, quote: string): Promise<boolean> {
  await Promise.all([
    browser.scripting.insertCSS({ target, css: STYLE }),
    browser.scripting.executeScript({ target, files: ['/highlight.js'], injectImmediately: true }),
  ]);
  const frames = await browser.scripting.executeScript({
    target,
    func: (words: string) => (globalThis as QuoteWorld).highlightQuote?.(words),
    args: [quote],
    injectImmediately: true,
  });
  return frames.some(({ result }) => result);
}

async function showInOpenTab(address: string, quote: string): Promise<boolean> {
  const tabs = await browser.tabs.query({ discarded: false });
  const [tab] = tabs
    .filter(({ url }) => url && pageOf(url) === pageOf(address))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  if (tab?.id === undefined) return false;
  const tabId = tab.id;
  let isShown: boolean;
  try {
    isShown = (await highlightIn({ tabId }, quote)) || (await highlightIn({ tabId, allFrames: true }, quote));
  } catch {
    return false;
  }
  await browser.tabs.update(tabId, { active: true });
  await browser.windows.update(tab.windowId, { focused: true });
  if (!isShown) throw new Error(t('Those words were read here, but the page does not show them now.'));
  return true;
}

async function showInNewTab(address: string, quote: string): Promise<void> {
  const { id } = await browser.tabs.create({
    url: import.meta.env.FIREFOX ? address : withTextFragment(address, quote),
  });
  if (!import.meta.env.FIREFOX) return;
  // Firefox scrolls to an extension's text fragment only in a page that has loaded already.
  browser.tabs.onUpdated.addListener(function whenLoaded(tabId, _change, { status, url = '' }) {
    if (tabId !== id || status !== 'complete' || !siteOf(url)) return;
    browser.tabs.onUpdated.removeListener(whenLoaded);
    void browser.tabs.update(tabId, { url: withTextFragment(url, quote) });
  });
}

/** Takes the user to a checked quotation: in the tab that shows the page if possible, otherwise in a new one. */
export async function showQuote(url: string, quote: string): Promise<void> {
  if (!siteOf(url)) throw new Error(t('Only web addresses can be opened.'));
  const { href, hash } = new URL(url);
  // A PDF viewer cannot be scripted, and turns to a page only as it loads.
  if (/^#page=\d+$/.test(hash)) await browser.tabs.create({ url: href });
  else if (!(await showInOpenTab(href, quote))) await showInNewTab(href, quote);
}

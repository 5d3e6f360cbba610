// The page's context menu: it carries selected text to the panel, and has the text of a field rewritten.

import { type Browser, browser } from 'wxt/browser';
import { LANGUAGE, t } from '@/lib/words';
import { hostPattern, siteOf } from '@/permissions/sites';
import type { RewriteNews } from '@/schema/host';
import type { Attachment } from '@/schema/journal/entries';
import { leaveForPanel, onLeftForPanel } from './panel-inbox';
import { openPanel } from './toolbar';

type Selection = Extract<Attachment, { kind: 'selection' }>;

export interface Rewriting {
  tabId: number;
  frameId: number;
  /** The user's message, given the language that the page declares. Throws words for the user. */
  wish(pageLanguage: string): string;
}

const ASK_ID = 'ask-about-selection';
const MOST_LANGUAGES = 4;

function translation(code: string): string {
  const language = new Intl.DisplayNames(LANGUAGE, { type: 'language' }).of(code) ?? code;
  return t('Translate the text into {language}', { language });
}

/** A page may declare anything, and what is said here counts as the user's own words. */
function translationForPage(declared: string): string {
  const code = declared.match(/^[a-z]{2,3}\b/i)?.[0];
  if (!code) throw new Error(t('This page does not say which language it is in. Choose a language in the menu.'));
  return translation(code);
}

/** Each is the title of an item, and its id. All but the last are also the message that it sends. */
function wishes(): string[] {
  const languages = new Set([LANGUAGE, 'en', ...navigator.languages].map((code) => code.replace(/[-_].*/, '')));
  return [t('Improve the text'), t('Shorten the text'), ...[...languages].slice(0, MOST_LANGUAGES).map(translation)];
}

const FOR_PAGE = t('Translate the text into the page’s language');

/** The click gives access to the tab's own site only. Firefox lets us ask for more only before anything is awaited. */
async function accessToFrame({ frameUrl = '', pageUrl = '' }: Browser.contextMenus.OnClickData): Promise<void> {
  const site = siteOf(frameUrl);
  if (site && site !== siteOf(pageUrl))
    await browser.permissions.request({ origins: [hostPattern(site)] }).catch(() => {});
}

export function offerContextMenu(rewrite: (rewriting: Rewriting) => Promise<RewriteNews>): void {
  const { contextMenus, runtime } = browser;
  const create = async (): Promise<void> => {
    await contextMenus.removeAll();
    contextMenus.create({
      id: ASK_ID,
      title: t('Ask Sidehand about “{selection}”', { selection: '%s' }),
      contexts: ['selection'],
    });
    for (const title of [...wishes(), FOR_PAGE]) contextMenus.create({ id: title, title, contexts: ['editable'] });
  };
  runtime.onInstalled.addListener(create);
  runtime.onStartup.addListener(create);
  contextMenus.onClicked.addListener(async (click, tab) => {
    const { menuItemId, selectionText: text = '', frameId = 0, frameUrl, pageUrl } = click;
    openPanel(tab);
    if (menuItemId === ASK_ID) {
      const selection: Selection = { kind: 'selection', text, url: frameUrl ?? pageUrl ?? '', title: tab?.title ?? '' };
      return leaveForPanel('selection', tab?.windowId, selection);
    }
    await accessToFrame(click);
    const wish = menuItemId === FOR_PAGE ? translationForPage : () => String(menuItemId);
    leaveForPanel('rewrite', tab?.windowId, await rewrite({ tabId: tab?.id ?? -1, frameId, wish }));
  });
}

export const onSelection = (listener: (selection: Selection) => void): (() => void) =>
  onLeftForPanel('selection', listener);

export const onRewrite = (listener: (news: RewriteNews) => void): (() => void) => onLeftForPanel('rewrite', listener);

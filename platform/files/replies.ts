// What servers answer to the tabs. Only sites that the browser has granted are heard.
import { type Browser, browser } from 'wxt/browser';
import { isAttachment, isShownType } from '@/lib/file-types';
import { withoutFragment } from '@/lib/fragment';

export interface Reply {
  tabId: number;
  method: string;
  status: number;
  url: string;
  /** The address that was asked for, before any redirect. */
  first: string;
  type: string;
  disposition: string;
  length: number;
  location?: string;
  /** The browser saves it, and does not show it. */
  isFile: boolean;
  /** The tab has cookies of its own (a container in Firefox), which the background's requests would not carry. */
  isApart: boolean;
}

type Details = Browser.webRequest.OnHeadersReceivedDetails & { cookieStoreId?: string };

/** The list grows until the signal aborts. */
export function watchReplies(signal: AbortSignal): Reply[] {
  const replies: Reply[] = [];
  const firsts = new Map<string, string>();
  function onHeaders(details: Details): undefined {
    const { tabId, method, url, requestId, statusCode: status, responseHeaders = [], cookieStoreId } = details;
    if (details.type === 'xmlhttprequest' && method !== 'POST') return;
    const header = (wanted: string): string | undefined =>
      responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value;
    const [type = '', disposition = '', location] = ['content-type', 'content-disposition', 'location'].map(header);
    const first = firsts.get(requestId) ?? withoutFragment(url);
    firsts.set(requestId, first);
    const isContent = details.type.endsWith('_frame') && status >= 200 && status < 204;
    replies.push({
      ...{ tabId, method, status, url: withoutFragment(url), first, type, disposition },
      length: Number(header('content-length') ?? 0),
      location: location && status >= 300 && status < 400 ? URL.parse(location, url)?.href : undefined,
      isFile: isContent && (isAttachment(disposition) || !isShownType(type)),
      isApart: cookieStoreId !== undefined && cookieStoreId !== 'firefox-default',
    });
  }
  // A browser shows more types than any list holds.
  function onCommitted({ tabId, url }: { tabId: number; url: string }): void {
    for (const reply of replies) if (reply.tabId === tabId && reply.url === withoutFragment(url)) reply.isFile = false;
  }
  const { webRequest, webNavigation } = browser;
  const types: Browser.webRequest.RequestFilter['types'] = ['main_frame', 'sub_frame', 'xmlhttprequest', 'other'];
  webRequest.onHeadersReceived.addListener(onHeaders, { urls: ['<all_urls>'], types }, ['responseHeaders']);
  webNavigation.onCommitted.addListener(onCommitted);
  signal.addEventListener('abort', () => {
    webRequest.onHeadersReceived.removeListener(onHeaders);
    webNavigation.onCommitted.removeListener(onCommitted);
  });
  return replies;
}

import { type Browser, browser } from 'wxt/browser';
import { hostPattern } from '@/permissions/sites';
import { isOwnPage } from '@/platform/tabs';

type Details = { url: string; initiator?: string; originUrl?: string };

/**
 * `redirect: 'manual'` hides where a redirect leads, but a passive `webRequest` listener sees it, and the target
 * receives nothing. Listens until `signal` aborts. In Firefox the event comes after `fetch` has resolved.
 */
export async function watchRedirect(
  address: string,
  signal: AbortSignal,
): Promise<{ target: Promise<string | undefined> }> {
  const { promise: target, resolve } = Promise.withResolvers<string | undefined>();
  const isOurs = ({ url, initiator, originUrl }: Details): boolean =>
    url === address && isOwnPage(originUrl ?? `${initiator}/`);

  const onHeaders = (details: Browser.webRequest.OnHeadersReceivedDetails): undefined => {
    if (isOurs(details)) resolve(details.responseHeaders?.find(({ name }) => name.toLowerCase() === 'location')?.value);
  };
  // Chrome's own upgrade to https has no headers.
  const onRedirect = (details: Browser.webRequest.OnBeforeRedirectDetails): void => {
    if (isOurs(details)) resolve(details.redirectUrl);
  };
  const filter: Browser.webRequest.RequestFilter = { urls: [hostPattern(address)], types: ['xmlhttprequest'] };
  browser.webRequest.onHeadersReceived.addListener(onHeaders, filter, ['responseHeaders']);
  browser.webRequest.onBeforeRedirect.addListener(onRedirect, filter);
  signal.addEventListener('abort', () => {
    browser.webRequest.onHeadersReceived.removeListener(onHeaders);
    browser.webRequest.onBeforeRedirect.removeListener(onRedirect);
    resolve(undefined);
  });
  // A round trip, so that the browser has registered the listeners before the request starts.
  await browser.runtime.getPlatformInfo();
  return { target };
}

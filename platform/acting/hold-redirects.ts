// A response that has lost its `Location` is shown as a page and sets its cookies, and its target receives nothing.
import { type Browser, browser } from 'wxt/browser';
import { hostPatternsWithTwins } from '@/permissions/sites';
import { ORIGIN_RULE_ID } from '@/platform/model-access';

type Details = Browser.webRequest.OnHeadersReceivedDetails;

const REDIRECTS = [301, 302, 303, 307, 308];
/** A site's service worker asks for the page on the tab's behalf. */
const NO_TAB = -1;

let lastRuleId = ORIGIN_RULE_ID;

const pathOf = (address: string): string => new URL(address).pathname + new URL(address).search;

/** Chrome lets no listener change a response, but shows it the headers as they were before a rule. Firefox does the opposite. */
function rulesFor(tabId: number, address: string): Browser.declarativeNetRequest.Rule[] {
  if (import.meta.env.FIREFOX) return [];
  const requestDomains = [new URL(address).hostname];
  const conditions: Browser.declarativeNetRequest.RuleCondition[] = [
    { requestDomains, tabIds: [tabId], resourceTypes: ['main_frame'] },
    { requestDomains, tabIds: [NO_TAB], urlFilter: `${pathOf(address)}|`, excludedResourceTypes: ['sub_frame'] },
  ];
  return conditions.map((condition) => ({
    id: ++lastRuleId,
    action: { type: 'modifyHeaders', responseHeaders: [{ header: 'location', operation: 'remove' }] },
    condition,
  }));
}

/** Keeps a tab from following the redirect that `address` answers with. Gives the function that ends this. */
export async function holdRedirects(
  tabId: number,
  address: string,
  onAnswer: (headers: { location?: string; refresh?: string }, from: string) => void,
): Promise<() => Promise<void>> {
  function listener(details: Details): Browser.webRequest.BlockingResponse | undefined {
    const { url, statusCode, responseHeaders = [] } = details;
    const isPage =
      details.tabId === NO_TAB
        ? pathOf(url) === pathOf(address)
        : details.tabId === tabId && details.type === 'main_frame';
    if (!isPage) return undefined;
    const header = (wanted: string): string | undefined =>
      responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value;
    const location = REDIRECTS.includes(statusCode) ? header('location') : undefined;
    onAnswer({ location, refresh: header('refresh') }, url);
    if (location === undefined) return undefined;
    return { responseHeaders: responseHeaders.filter(({ name }) => name.toLowerCase() !== 'location') };
  }
  const { webRequest, declarativeNetRequest } = browser;
  const addRules = rulesFor(tabId, address);
  await declarativeNetRequest.updateSessionRules({ addRules });
  webRequest.onHeadersReceived.addListener(
    listener,
    { urls: hostPatternsWithTwins(address) },
    import.meta.env.FIREFOX ? ['responseHeaders', 'blocking'] : ['responseHeaders'],
  );
  // A round trip through the same API, so that the listener is in place before the request starts.
  if (import.meta.env.FIREFOX) await webRequest.handlerBehaviorChanged();
  return () => {
    webRequest.onHeadersReceived.removeListener(listener);
    return declarativeNetRequest.updateSessionRules({ removeRuleIds: addRules.map(({ id }) => id) });
  };
}

/** Rules outlive the background that made them. */
export async function dropRedirectRules(): Promise<void> {
  const ids = (await browser.declarativeNetRequest.getSessionRules()).map(({ id }) => id);
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: ids.filter((id) => id !== ORIGIN_RULE_ID) });
}

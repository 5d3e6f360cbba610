// Files that a tab can fetch from its own site, with its login: what it embeds, and the export of a Google document.
import { browser } from 'wxt/browser';
import { z } from 'zod';
import { siteOf } from '@/permissions/sites';
import { patiently } from '@/platform/acting/script';
import type { Permit } from '@/schema/ports';
import type { RawDocument } from '@/schema/reading/parsing';

/** It travels as text in a message. */
const MOST_BYTES = 30 * 2 ** 20;
const DataUrl = z.string().startsWith('data:');

/** Runs in the page. */
async function download(url: string, redirect: RequestRedirect, most: number): Promise<string | undefined> {
  if (new URL(url).origin !== location.origin) return undefined;
  const response = await fetch(url, { redirect });
  const blob = response.ok && Number(response.headers.get('content-length')) <= most && (await response.blob());
  if (!blob || blob.size > most) return undefined;
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return String(reader.result);
}

/** Nothing if it is another site's, or the site gives a page in its place, as it does for a sign-in. */
export async function fetchInPage(
  tabId: number,
  url: string,
  permit: Permit,
  redirect: RequestRedirect = 'error',
): Promise<RawDocument | undefined> {
  if (siteOf(url) !== permit.reach.site) return undefined;
  permit.onExchange({ method: 'GET', url });
  const injection = browser.scripting.executeScript({
    target: { tabId },
    func: download,
    args: [url, redirect, MOST_BYTES],
  });
  const [answer] = await patiently(
    permit,
    injection.catch(() => []),
  );
  const data = DataUrl.safeParse(answer?.result).data;
  const blob = data && (await (await fetch(data)).blob());
  return blob && blob.size > 0 && !blob.type.includes('html') ? { blob, contentType: blob.type, url } : undefined;
}

const EXPORTS: Record<string, string> = { document: 'docx', spreadsheets: 'csv', presentation: 'pptx' };

/** Google's editors draw on a canvas. Their exports redirect to a host of Google's that gets no cookies. */
export async function exportOf(tabId: number, address: string, permit: Permit): Promise<RawDocument | undefined> {
  const [home, kind = ''] =
    /^https:\/\/docs\.google\.com\/(?:a\/[^/]+\/)?(document|spreadsheets|presentation)(?:\/u\/\d+)?\/d\/(?!e\/)[\w-]+/.exec(
      address,
    ) ?? [];
  if (!home) return undefined;
  const sheet = kind === 'spreadsheets' && address.match(/(?<=[?#&]gid=)\d+/g)?.at(-1);
  const raw = await fetchInPage(
    tabId,
    `${home}/export?format=${EXPORTS[kind]}${sheet ? `&gid=${sheet}` : ''}`,
    permit,
    'follow',
  );
  return raw && { ...raw, url: address, name: `${kind}.${EXPORTS[kind]}` };
}

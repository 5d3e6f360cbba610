// Notices the downloads that a call causes. The browser saves each as it always would, and the chat gets a copy.
import { browser } from 'wxt/browser';
import { nameOfReply } from '@/lib/file-types';
import { withoutFragment } from '@/lib/fragment';
import { hostPattern, siteOf } from '@/permissions/sites';
import { type Frame, patiently } from '@/platform/acting/script';
import { type Traffic, waitFor } from '@/platform/acting/traffic';
import { readCapped } from '@/platform/capped-body';
import { hasAccess } from '@/platform/host-permissions';
import type { Offer, PageNews } from '@/schema/files/files';
import type { Permit } from '@/schema/ports';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { ATTACH_IT, fetchAgain, keepDownload, NOT_GIVEN, type Seen, unreadSite } from './keep';
import { listenInPage, type PageFiles } from './page-offers';
import { type Reply, watchReplies } from './replies';
import type { FileShelf } from './shelf';

const MOST_AT_ONCE = 10;
const SETTING_OUT_MS = 1000;
const LONGEST_ANSWER_MS = 20_000;
const APART = "the tab's container has a login of its own";

const FORM_NOTES = {
  sent: 'The form was sent, and its reply is still on its way. Do not send it again.',
  lost: 'The form was sent, but no reply came. It may have taken effect: check before you send it again.',
  redirected: 'The form was sent, and the tab did not follow its reply. Do not send it again.',
  page: 'The reply was a page and no file.',
  file: undefined,
};

export interface Downloads {
  /** Listens in a frame. Gives the function to call when the action there has ended. */
  listen(frame: Frame): Promise<() => Promise<void>>;
  /** What the model is told of all that this tab, and those that it has opened, have downloaded since the last time. */
  report(tabId: number): Promise<string[]>;
}

export function watchDownloads(trafficOf: (tabId: number) => Traffic, permit: Permit, shelf: FileShelf): Downloads {
  const { signal } = permit;
  const keeper = { permit, shelf };
  const replies = watchReplies(signal);
  const told: string[] = [];
  const handled = new Set<Reply | number | string>();
  const isNew = (what: Reply | number | string): boolean => handled.size < handled.add(what).size;

  async function keepAll(all: Seen[]): Promise<void> {
    for (const seen of all.slice(0, MOST_AT_ONCE)) told.push(await keepDownload(seen, keeper));
    if (all.length > MOST_AT_ONCE) told.push(`${all.length - MOST_AT_ONCE} more downloads were not kept.`);
  }

  function ofReply(reply: Reply): Seen {
    const { url, method, type, disposition, length, isApart } = reply;
    const once = method !== 'GET' && 'it is the reply to a form, which is never sent twice';
    const copy: Seen['copy'] = async () => once || (isApart ? APART : fetchAgain(url, type, keeper));
    return { name: nameOfReply(disposition, url), site: siteOf(url) ?? '', size: length, copy };
  }

  function ofOffer({ name, address, size, type }: Offer, place: number, page: PageFiles, tabId: number): Seen {
    const site = permit.reach.site ?? '';
    const ours = (): Reply[] => replies.filter(({ first }) => first === withoutFragment(address));
    async function copy(): ReturnType<Seen['copy']> {
      if (address.startsWith('data:')) {
        const reply = await fetch(address);
        const blob = await readCapped(reply, MAX_DOCUMENT_BYTES);
        return { blob: new Blob([blob], { type: reply.headers.get('content-type') ?? '' }) };
      }
      // A link can download only from its own site, so any other address is the page's invention.
      if (siteOf(address) !== site || address.startsWith('blob:')) {
        const blob = size !== undefined && (await page.bytes(place, size, type));
        return blob ? { blob } : NOT_GIVEN;
      }
      // An address that works only once is the browser's.
      const answer = (): Reply | undefined => ours().find((reply) => reply.tabId === tabId);
      await waitFor(answer, SETTING_OUT_MS * 5, signal);
      const kept = answer()?.isApart ? APART : await fetchAgain(withoutFragment(address), undefined, keeper);
      for (const reply of ours()) handled.add(reply);
      return kept;
    }
    return { name: name || nameOfReply('', URL.canParse(address) ? address : ''), site, size, copy };
  }

  /** Takes the tab where the browser would have gone after the form. */
  async function follow({ address }: NonNullable<PageNews['form']>, page: PageFiles, frame: Frame): Promise<boolean> {
    const find = (): Reply | undefined =>
      replies.findLast((each) => each.method === 'POST' && each.url === withoutFragment(address) && each.location);
    await waitFor(find, SETTING_OUT_MS, signal);
    const { location, status } = find() ?? {};
    if (!location || !siteOf(location)) return false;
    const [traffic, count] = [trafficOf(frame.tabId), replies.length];
    await page.tell({ ask: 'follow', address: location, keepsFields: status === 307 || status === 308 });
    const hasLeft = (): boolean =>
      traffic.leaving.has(frame.frameId) || traffic.arrived.has(frame.frameId) || replies.length > count;
    await waitFor(hasLeft, SETTING_OUT_MS, signal);
    return true;
  }

  async function collect(page: PageFiles, frame: Frame): Promise<void> {
    const { offers = [], form } = (await page.news()) ?? {};
    if (!form && offers.length === 0) return;
    await keepAll(offers.map((offer, place) => ofOffer(offer, place, page, frame.tabId)));
    const isFollowed = form?.state === 'redirected' && (await follow(form, page, frame));
    const note = form && !isFollowed && FORM_NOTES[form.state];
    if (note) told.push(note);
    await page.tell({ ask: 'end' });
  }

  /** A site that the browser has not granted is not heard, so all that shows is a tab that set out and stayed. */
  async function unheard(tabId: number): Promise<string[]> {
    const { cancelled, arrived, address = '' } = trafficOf(tabId);
    if (!cancelled || arrived.has(0)) return [];
    const last = replies.findLast((reply) => reply.tabId === tabId && reply.first === withoutFragment(address));
    const site = siteOf(last ? (last.location ?? '') : address);
    if (!site || !isNew(`${tabId} ${address}`) || (await hasAccess([hostPattern(site)]))) return [];
    return [`The browser has probably downloaded a file from ${await unreadSite(site, keeper)}. ${ATTACH_IT}`];
  }

  async function awaitAnswer(tabId: number): Promise<void> {
    const traffic = trafficOf(tabId);
    const isAnswered = (): unknown => traffic.closed || traffic.arrived.has(0) || traffic.cancelled || traffic.error;
    if (await waitFor(() => traffic.moved || isAnswered(), SETTING_OUT_MS, signal))
      await waitFor(isAnswered, LONGEST_ANSWER_MS, signal);
    // Firefox also cancels when it hands a page to another process.
    const isKnown = (): boolean =>
      traffic.arrived.has(0) || replies.some((each) => each.tabId === tabId && each.isFile);
    if (traffic.cancelled) await waitFor(isKnown, SETTING_OUT_MS, signal);
  }

  return {
    async listen(frame) {
      const page = await patiently(permit, listenInPage(frame, trafficOf(frame.tabId), signal));
      return () => collect(page, frame);
    },
    async report(tabId) {
      const traffic = trafficOf(tabId);
      const opened = traffic.opened.filter(isNew);
      await Promise.all(opened.map(awaitAnswer));
      const tabIds = [tabId, ...traffic.opened];
      const files = replies.filter((reply) => reply.isFile && tabIds.includes(reply.tabId) && isNew(reply));
      await keepAll(files.map(ofReply));
      for (const id of tabIds) told.push(...(await unheard(id)));
      // A browser closes a tab that a person has opened only for a download.
      const spent = opened.filter((id) => !trafficOf(id).arrived.has(0) && files.some((file) => file.tabId === id));
      traffic.opened = traffic.opened.filter((id) => !spent.includes(id));
      await Promise.allSettled(spent.map((id) => browser.tabs.remove(id)));
      return told.splice(0);
    },
  };
}

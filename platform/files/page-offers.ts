// The background's side of the script that hears of files among a page's own scripts.
import { browser } from 'wxt/browser';
import { z } from 'zod';
import { type Frame, targetOf } from '@/platform/acting/script';
import { type Traffic, waitFor } from '@/platform/acting/traffic';
import { PageNews } from '@/schema/files/files';
import { PAGE_FILES, PIECE_BYTES, type ToPageFiles } from '@/schema/files/page-script';

/** The page can keep any answer back. */
const LONGEST_ANSWER_MS = 10_000;
const LONGEST_EXPORT_MS = 45_000;

const DataUrl = z.string().startsWith('data:');

export interface PageFiles {
  /** Once what the page has begun has ended. Nothing if the page has gone. */
  news(): Promise<PageNews | undefined>;
  bytes(offer: number, size: number, type?: string): Promise<Blob | undefined>;
  tell(request: ToPageFiles): Promise<unknown>;
}

export async function listenInPage(frame: Frame, traffic: Traffic, signal: AbortSignal): Promise<PageFiles> {
  const injection = { target: targetOf(frame), world: 'MAIN', injectImmediately: true } as const;
  await browser.scripting.executeScript({ ...injection, files: ['/page-files.js'] }).catch(() => {});
  const isGone = (): boolean => traffic.closed || traffic.arrived.has(frame.frameId) || traffic.arrived.has(0);

  async function tell(request: ToPageFiles): Promise<unknown> {
    if (isGone()) return undefined;
    let isAnswered = false;
    const asking = browser.scripting
      .executeScript({
        ...injection,
        func: async (key: string, json: string) =>
          JSON.stringify((await Reflect.get(window, Symbol.for(key))?.(JSON.parse(json))) ?? null),
        args: [PAGE_FILES, JSON.stringify(request)],
      })
      .then(([answer]) => JSON.parse(String(answer?.result)))
      .catch(() => undefined)
      .finally(() => {
        isAnswered = true;
      });
    return Promise.race([
      asking,
      waitFor(() => isAnswered || isGone(), LONGEST_ANSWER_MS, signal).then(() => undefined),
    ]);
  }

  return {
    tell,
    async news() {
      let news: PageNews | undefined;
      const isAtRest = async (): Promise<boolean> => {
        news = PageNews.safeParse(await tell({ ask: 'news' })).data;
        return !news?.busy;
      };
      await waitFor(isAtRest, LONGEST_EXPORT_MS, signal);
      return news;
    },
    async bytes(offer, size, type) {
      const pieces: Blob[] = [];
      for (let from = 0; from < size; from += PIECE_BYTES) {
        const to = Math.min(from + PIECE_BYTES, size);
        const address = DataUrl.safeParse(await tell({ ask: 'bytes', offer, from, to })).data;
        const piece = address && (await (await fetch(address)).blob());
        if (!piece || piece.size !== to - from) return undefined;
        pieces.push(piece);
      }
      return new Blob(pieces, { type });
    },
  };
}

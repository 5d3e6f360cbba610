import { Dexie } from 'dexie';
import type { Store } from '@/schema/world';
import { chatModel } from './chats';
import { db } from './database';
import { addGrants } from './grants';
import { openJournal } from './journal';
import { keep, markUndone } from './kept';
import { chatGrants, getKept, getSettings, queuedMessages, siteRules } from './queries';

const MINUTE = 60_000;

function takeRate(tool: string, perMinute: number, now: number): Promise<number | undefined> {
  return db.transaction('rw', db.rates, async () => {
    // Times in the future are dropped, or setting the clock back would lock the tool.
    const times = ((await db.rates.get(tool))?.times ?? []).filter((time) => time > now - MINUTE && time <= now);
    const oldestCounted = times.at(-perMinute);
    if (oldestCounted !== undefined) return oldestCounted + MINUTE - now;
    await db.rates.put({ tool, times: [...times, now] });
    return undefined;
  });
}

export function explainStorageError(error: unknown): string | undefined {
  if (!(error instanceof Dexie.DexieError)) return undefined;
  const isFull = /quota/i.test(`${error.name} ${error.message} ${error.inner?.name}`);
  return isFull
    ? "The browser's storage is full, so Sidehand stopped. Free some disk space or delete old chats, then try again."
    : `Sidehand cannot use the browser's storage (${error.name}), so it stopped. Check that the disk has room, restart the browser, then try again.`;
}

export const createStore = (onStateChange: () => void): Store => ({
  openJournal: (chatId) => openJournal(chatId, onStateChange),
  queued: queuedMessages,
  settings: getSettings,
  chatModel,
  model: (id) => db.models.get(id),
  rules: siteRules,
  chatGrants,
  addGrants,
  keep,
  kept: getKept,
  markUndone,
  takeRate,
  explain: explainStorageError,
});

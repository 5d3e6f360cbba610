// A run whose end the database could not store still reads as working there. Session storage needs no disk, so it
// tells the next background to leave that run until the user goes on.
import { browser } from 'wxt/browser';
import { z } from 'zod';

const Stored = z.object({ halted: z.record(z.string(), z.string()).default({}) });
const halts = new Map<string, string>();

/** Why each halted chat stopped, by its id. */
export async function haltedRuns(): Promise<ReadonlyMap<string, string>> {
  const { halted } = Stored.parse(await browser.storage.session.get('halted'));
  return new Map(Object.entries(halted));
}

export function noteHalt(chatId: string, message: string | undefined): void {
  if (halts.get(chatId) === message) return;
  if (message) halts.set(chatId, message);
  else halts.delete(chatId);
  browser.storage.session.set({ halted: Object.fromEntries(halts) }).catch(console.error);
}

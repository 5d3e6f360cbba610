import { browser } from 'wxt/browser';
import type { z } from 'zod';
import { t } from '@/lib/words';
import type { ActingWorld, PageRequest } from '@/schema/acting/script';
import type { Permit } from '@/schema/ports';

export interface Frame {
  tabId: number;
  frameId: number;
}

/** The script never waits for anything, so a silence this long means that the page's own thread is held. */
const SILENCE_MS = 2500;

export const targetOf = ({ tabId, frameId }: Frame): { tabId: number; frameIds: number[] } => ({
  tabId,
  frameIds: [frameId],
});

/** Null if the document does not know what is asked of it. Undefined if the browser refused, or the frame went away. */
export async function ask<Reply>(
  frame: Frame,
  request: PageRequest,
  schema: z.ZodType<Reply>,
): Promise<Reply | null | undefined> {
  const [answer] = await browser.scripting
    .executeScript({
      target: targetOf(frame),
      // As JSON, because the browsers differ in what they make of `undefined`.
      func: (json: string) => JSON.stringify((globalThis as ActingWorld).sidehandActing?.(JSON.parse(json)) ?? null),
      args: [JSON.stringify(request)],
      injectImmediately: true,
    })
    .catch(() => []);
  return typeof answer?.result === 'string' ? schema.nullable().safeParse(JSON.parse(answer.result)).data : undefined;
}

export async function install(frame: Frame): Promise<void> {
  // A refusal shows in the request that follows.
  await browser.scripting.executeScript({ target: targetOf(frame), files: ['/acting.js'] }).catch(() => {});
}

export function isSlow(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, true);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(false);
    };
    work.then(settled, settled);
  });
}

/** A page's own dialog holds its thread until the user answers. Nothing here can, or should. */
export async function patiently<Value>(
  { waitForUser }: Pick<Permit, 'waitForUser'>,
  work: Promise<Value>,
): Promise<Value> {
  const why = t('Waiting for you: the page is not responding. If it shows a dialog, answer it there.');
  return (await isSlow(work, SILENCE_MS)) ? waitForUser(why, work) : work;
}

/** As `ask`, in a document that may not have our script yet. */
export async function askInstalled<Reply>(
  frame: Frame,
  request: PageRequest,
  schema: z.ZodType<Reply>,
  permit: Permit,
): Promise<Reply | undefined> {
  const found = await patiently(permit, ask(frame, request, schema));
  if (found !== null) return found;
  await patiently(permit, install(frame));
  return (await patiently(permit, ask(frame, request, schema))) ?? undefined;
}

// The hidden page that hosts the parsers and the model on this device. It exists only while there is work, and a little longer.

import pLimit from 'p-limit';
import { browser } from 'wxt/browser';

const PATH = '/parsers.html';
/** Long enough for a run's next read, and shorter than the background's own idle life. */
const IDLE_MS = 10_000;

async function close(): Promise<void> {
  if (import.meta.env.FIREFOX) document.querySelector(`iframe[src="${PATH}"]`)?.remove();
  else if (await browser.offscreen.hasDocument()) await browser.offscreen.closeDocument();
}

async function open(): Promise<void> {
  // A page that outlived the last worker may still be busy with work that nobody waits for.
  await close();
  if (!import.meta.env.FIREFOX) {
    return browser.offscreen.createDocument({
      url: PATH,
      reasons: ['DOM_PARSER', 'WORKERS'],
      justification: 'Turns fetched pages and PDFs into text, queries tables, and runs a model on this device.',
    });
  }
  const frame = Object.assign(document.createElement('iframe'), { src: PATH });
  await new Promise((resolve) => {
    frame.addEventListener('load', resolve);
    document.body.append(frame);
  });
}

// Invariants: opening and closing take turns, and the page is closed only while `users` is 0.
const inTurn = pLimit(1);
let isOpen = false;
let users = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function setOpen(wanted: boolean): Promise<void> {
  return inTurn(async () => {
    if (isOpen === wanted) return;
    isOpen = false;
    await (wanted ? open() : close());
    isOpen = wanted;
  });
}

export async function withParserPage<Result>(work: () => Promise<Result>): Promise<Result> {
  users++;
  clearTimeout(idleTimer);
  try {
    await setOpen(true);
    return await work();
  } finally {
    if (--users === 0) idleTimer = setTimeout(() => setOpen(false), IDLE_MS);
  }
}

// Both browsers end the background after 30 s without an extension call, even in the middle of a stream.
import { browser } from 'wxt/browser';

const HEARTBEAT_MS = 20_000;
const ALARM = 'resume';

export async function stayAwakeFor<Result>(work: Promise<Result>): Promise<Result> {
  const heartbeat = setInterval(() => browser.runtime.getPlatformInfo(), HEARTBEAT_MS);
  try {
    return await work;
  } finally {
    clearInterval(heartbeat);
  }
}

/** Starting the background is all that these events are for: it then resumes from the journal. */
export function wakeOnAlarmAndStartup(): void {
  browser.alarms.onAlarm.addListener(() => {});
  browser.runtime.onStartup.addListener(() => {});
}

/** While a chat is working, an alarm brings a killed background back even with the panel closed. */
export async function setResumeAlarm(needed: boolean): Promise<void> {
  await (needed ? browser.alarms.create(ALARM, { periodInMinutes: 0.5 }) : browser.alarms.clear(ALARM));
}

/** Session storage outlives the background but not the browser. */
export async function onceAfterBrowserStart(action: () => Promise<void>): Promise<void> {
  if ((await browser.storage.session.get('started')).started) return;
  await action();
  await browser.storage.session.set({ started: true });
}

export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const timer = setTimeout(resolve, milliseconds);
    signal.addEventListener('abort', () => {
      clearTimeout(timer);
      reject(signal.reason);
    });
  });
}

// Streams a chat's draft to the panels that show it. Only what is new crosses the port.
import { browser } from 'wxt/browser';
import { isFromOwnPage } from '@/platform/messaging';
import type { Live } from '@/schema/host';

const FRAME_MS = 30;

type Growth = [kept: number, added: string];
interface Update extends Omit<Live, 'draft'> {
  draft?: { afterSeq: number; text: Growth; reasoning: Growth };
}

const growth = (before: string, after: string): Growth =>
  after.startsWith(before) ? [before.length, after.slice(before.length)] : [0, after];
const grow = (before: string, [kept, added]: Growth): string => before.slice(0, kept) + added;

function updateFrom({ draft: before }: Live, { draft, ...rest }: Live): Update {
  if (!draft) return rest;
  const { text = '', reasoning = '' } = before ?? {};
  return {
    draft: { afterSeq: draft.afterSeq, text: growth(text, draft.text), reasoning: growth(reasoning, draft.reasoning) },
  };
}

function applyUpdate({ draft: before }: Live, { draft, ...rest }: Update): Live {
  if (!draft) return rest;
  const { text = '', reasoning = '' } = before ?? {};
  return {
    draft: { afterSeq: draft.afterSeq, text: grow(text, draft.text), reasoning: grow(reasoning, draft.reasoning) },
  };
}

/** In the background. Returns the function to call when a chat's live state has changed. */
export function serveLive(liveOf: (chatId: string) => Live): (chatId: string) => void {
  const viewers = new Set<{ chatId: string; refresh(): void }>();

  browser.runtime.onConnect.addListener((port) => {
    if (!isFromOwnPage(port.sender)) return port.disconnect();
    let sent: Live = {};
    let pause: ReturnType<typeof setTimeout> | undefined;
    // The first token goes at once; those that follow go at most once a frame.
    function refresh(): void {
      const live = liveOf(port.name);
      if (pause !== undefined || live === sent) return;
      port.postMessage(updateFrom(sent, live));
      sent = live;
      pause = setTimeout(() => {
        pause = undefined;
        refresh();
      }, FRAME_MS);
    }
    const viewer = { chatId: port.name, refresh };
    viewers.add(viewer);
    port.onDisconnect.addListener(() => {
      clearTimeout(pause);
      viewers.delete(viewer);
    });
    refresh();
  });

  return (chatId) => {
    for (const viewer of viewers) if (viewer.chatId === chatId) viewer.refresh();
  };
}

/** In the panel. Connecting again wakes a killed background at once, which then resumes the run. */
export function watchRun(chatId: string, listener: (live: Live) => void): () => void {
  let disconnect = (): void => {};
  function connect(): void {
    let live: Live = {};
    let heard = false;
    const port = browser.runtime.connect({ name: chatId });
    disconnect = () => port.disconnect();
    port.onMessage.addListener((update: Update) => {
      heard = true;
      live = applyUpdate(live, update);
      listener(live);
    });
    port.onDisconnect.addListener(() => {
      // Reading the error keeps Chrome from logging it. A background that cannot start is not hammered.
      void browser.runtime.lastError;
      const timer = setTimeout(connect, heard ? 0 : 500);
      disconnect = () => clearTimeout(timer);
    });
  }
  listener({});
  connect();
  return () => disconnect();
}

import type { Chat } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import type { Tables } from './browser-database';
import type { View } from './view';

export type Panel = ReturnType<typeof panel>;

/** The side panel, as a view that also knows what a chat is. */
export function panel(view: View, read: (tables: string[]) => Promise<Tables>) {
  const transcript = () => view.text('[role=log]');

  async function messagesTaken() {
    const { entries = [], queue = [] } = await read(['entries', 'queue']);
    return queue.length + (entries as Entry[]).filter(({ type }) => type === 'user').length;
  }

  /** Types a message, presses Enter and waits until the background has stored it. */
  async function send(text: string) {
    const before = await messagesTaken();
    await view.fill('Message', text);
    await view.press('Enter');
    await view.waitUntil('the message to be stored', async () => (await messagesTaken()) > before);
  }

  /** Waits until no chat has an unfinished run. */
  async function finished(timeout?: number) {
    const idle = async () => {
      const { chats = [], queue = [] } = await read(['chats', 'queue']);
      return !queue.length && (chats as Chat[]).every(({ state }) => state === 'idle');
    };
    await view.waitUntil('the run to end', idle, timeout);
    await view.waitForGone('Stop');
  }

  return {
    ...view,
    transcript,
    send,
    finished,
    /** Sends a message and waits for its run to end. */
    async ask(text: string, timeout?: number) {
      await send(text);
      await finished(timeout);
    },
    /** Waits for an approval, answers it and waits until the answer is stored. */
    async answer(choice: 'Allow once' | 'Allow for this chat' | 'Always allow' | 'Deny' | (string & {})) {
      const answers = async () =>
        ((await read(['entries'])).entries as Entry[]).filter(({ type }) => type === 'answer').length;
      const before = await answers();
      await view.click(choice);
      await view.waitUntil('the answer to be stored', async () => (await answers()) > before);
    },
    attach: (...files: Parameters<View['setFiles']>[1]) => view.setFiles('Attach', files),
  };
}

import { type Browser, browser } from 'wxt/browser';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { isOwnPage } from './tabs';

type Reply = { ok: true; value: unknown } | { ok: false; message: string };

/** A content script has our id too, but its address is the page's. */
export const isFromOwnPage = (sender: Browser.runtime.MessageSender | undefined): boolean =>
  sender?.id === browser.runtime.id && isOwnPage(sender.url);

export function onCommand(handle: (message: unknown) => Promise<unknown>): void {
  browser.runtime.onMessage.addListener((message: unknown, sender, respond: (reply: Reply) => void) => {
    if (!isFromOwnPage(sender)) return false;
    handle(message).then(
      (value) => respond({ ok: true, value }),
      (error: unknown) => respond({ ok: false, message: errorText(error) }),
    );
    return true;
  });
}

export async function sendCommand(command: object): Promise<unknown> {
  const reply: Reply | undefined = await browser.runtime.sendMessage(command).catch(() => undefined);
  if (!reply) throw new Error(t('Sidehand did not answer. Try again.'));
  if (!reply.ok) throw new Error(reply.message);
  return reply.value;
}

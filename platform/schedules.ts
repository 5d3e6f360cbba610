// The alarm that wakes the background for a schedule, the tab that its run works in, and the word that it sends.
import { browser } from 'wxt/browser';
import { chatPage } from '@/schema/names';
import type { Tab } from '@/schema/policy';
import { BLANK } from './acting/traffic';
import { closeUnlessShown } from './tabs';

const ALARM = 'schedules';

export async function setScheduleAlarm(when: number | undefined): Promise<void> {
  if ((await browser.alarms.get(ALARM))?.scheduledTime === when) return;
  await (when === undefined ? browser.alarms.clear(ALARM) : browser.alarms.create(ALARM, { when }));
}

export const onScheduleAlarm = (listener: () => void): void =>
  browser.alarms.onAlarm.addListener(({ name }) => name === ALARM && listener());

/** In session storage, because after a restart of the browser the id would be another tab's. */
const tabKey = (chatId: string): string => `tab:${chatId}`;

export async function closeTabOf(chatId: string): Promise<void> {
  const { [tabKey(chatId)]: id } = await browser.storage.session.get<Record<string, number>>(tabKey(chatId));
  if (id !== undefined) await closeUnlessShown(id);
  await browser.storage.session.remove(tabKey(chatId));
}

export async function tabFor(chatId: string): Promise<Tab> {
  const { [tabKey(chatId)]: known } = await browser.storage.session.get<Record<string, number>>(tabKey(chatId));
  // Chrome may run with no window open.
  const inNewWindow = async (): Promise<{ id?: number } | undefined> =>
    (await browser.windows.create({ url: BLANK, state: 'minimized' }))?.tabs?.[0];
  const id = known ?? (await browser.tabs.create({ url: BLANK, active: false }).catch(inNewWindow))?.id ?? -1;
  await browser.storage.session.set({ [tabKey(chatId)]: id });
  return { id, url: BLANK, title: '' };
}

/** Without the optional permission there is no such API, and the toolbar's badge is all that tells. */
const notifications = (): typeof browser.notifications | undefined => browser.notifications;

const showChat = (chatId: string): void => void browser.tabs.create({ url: browser.runtime.getURL(chatPage(chatId)) });

export const openChatsFromNotifications = (): void => notifications()?.onClicked.addListener(showChat);

export async function notify(chatId: string, title: string, message: string): Promise<void> {
  if (!notifications()?.onClicked.hasListener(showChat)) openChatsFromNotifications();
  const iconUrl = browser.runtime.getURL('/icon/128.png');
  await notifications()?.create(chatId, { type: 'basic', iconUrl, title, message }).catch(console.error);
}

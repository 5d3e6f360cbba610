import { t } from '@/lib/words';

// These stand where a site would: each is granted, blocked and seen like one.
export const TAB_LIST = 'sidehand:tabs';
export const PAST_CHATS = 'sidehand:chats';
export const OWN_TABLES = 'sidehand:tables';
export const MAIL_PROGRAM = 'sidehand:mail';
/** Every page that can be fetched without cookies. */
export const PUBLIC_PAGES = 'sidehand:public-pages';

export const OWN_PLACES: ReadonlyMap<string, string> = new Map([
  [TAB_LIST, t('your list of tabs')],
  [PAST_CHATS, t('your past chats')],
  [OWN_TABLES, t('your tables')],
  [MAIL_PROGRAM, t('your mail program')],
  [PUBLIC_PAGES, t('public pages')],
]);

/** The id of the source that stands for the memories and instructions in a chat's prompt. */
export const MEMORIES = 'sidehand:memories';

export const ACT_TOOL = 'act_on_page';
export const PLAN_TOOL = 'update_plan';
export const DELEGATE_TOOL = 'delegate';

/** An attached file is read and cited at this scheme followed by its id. */
export const ATTACHMENT_SCHEME = 'attachment:';

export const ID_ALPHABET = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

/** Nine letters or digits: the one shape of call id that every provider accepts. */
export function shortId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(9)), (byte) => ID_ALPHABET[byte % ID_ALPHABET.length]).join(
    '',
  );
}

/** The page that shows a chat in a tab of its own. */
export const chatPage = (chat: string): `/sidepanel.html?${string}` =>
  `/sidepanel.html?${new URLSearchParams({ chat })}`;

import type { Command, ReplyTo } from './commands';
import type { Attachment } from './journal/entries';
import type { Draft } from './model';
import type { Tab } from './policy';

/** What the journal does not hold about a running chat. */
export interface Live {
  /** Stands until an entry follows the `request` entry whose sequence number is `afterSeq`. */
  draft?: Draft & { afterSeq: number };
  /** What the user must do in a page before the run can go on. */
  waitingFor?: string;
  /** Why the run stopped, when storage could not even record that. "Continue" tries again. */
  halted?: string;
}

/** The chat that rewrites a field's text, or why there is none. */
export type RewriteNews = { chatId: string } | { problem: string };

type Unsubscribe = () => void;

/** The browser, as the panel and the options page see it. Every `watch` reports at once, then on each change. */
export interface Host {
  /** Rejects with a message that is fit to show. */
  command<Sent extends Command>(command: Sent): Promise<ReplyTo<Sent['type']>>;
  /** Call it first in a click or key handler: after an `await`, Firefox refuses. Never rejects. */
  requestAccess(patterns: string[]): Promise<boolean>;
  /** The same, for a schedule's notifications. Nothing waits for the answer. */
  askToNotify(): void;
  removeAccess(patterns: string[]): Promise<void>;
  /** The host permissions that the browser has granted, as patterns. */
  watchAccess(listener: (patterns: string[]) => void): Unsubscribe;
  /** The active tab of this window, unless it is one of our own pages. */
  watchTab(listener: (tab: Tab | undefined) => void): Unsubscribe;
  /** Wakes the background and keeps a port to it, so use it only while the chat is working. */
  watchRun(chatId: string, listener: (live: Live) => void): Unsubscribe;
  /** The chats whose run ended while no panel showed them, the latest first. The command `seen` takes one off. */
  watchFinished(listener: (chatIds: string[]) => void): Unsubscribe;
  /** Until it is undone, a run that ends in this chat counts as seen. */
  markShown(chatId: string): Unsubscribe;
  /** The user has pressed the shortcut or the toolbar button. */
  onSummons(listener: () => void): Unsubscribe;
  /** Text that the user sent from a page's context menu. */
  onSelection(listener: (selection: Extract<Attachment, { kind: 'selection' }>) => void): Unsubscribe;
  /** The user has asked, in a text field's context menu, for its text to be rewritten. */
  onRewrite(listener: (news: RewriteNews) => void): Unsubscribe;
  openTabs(): Promise<Tab[]>;
  /** The visible part of the active tab, as a data URL. Rejects with a message that is fit to show. */
  screenshot(): Promise<string>;
  openOptions(section?: string): void;
}

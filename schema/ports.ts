// What the loop needs from outside itself. The background supplies the real things.
import type { Download } from './files/files';
import type { Journal, Kept, QueuedMessage } from './journal/chat';
import type { Exchange } from './journal/envelope';
import type { SavedModel } from './model';
import type { ChatGrant, Reach, SiteRule, Source } from './policy';
import type { Settings } from './settings';
import type { LookupPorts, ToolPorts } from './tool-ports';

export interface StorePort {
  openJournal(chatId: string): Promise<Journal>;
  /** The ids of the chats that work or wait for an approval. */
  unfinishedChats(): Promise<string[]>;
  queued(chatId: string): Promise<QueuedMessage[]>;
  settings(): Promise<Settings>;
  /** The model that the chat is pinned to. A chat without one is pinned to the default now. */
  chatModel(chatId: string): Promise<SavedModel | undefined>;
  model(id: string): Promise<SavedModel | undefined>;
  rules(): Promise<SiteRule[]>;
  chatGrants(chatId: string): Promise<ChatGrant[]>;
  addGrants(grants: { chat: ChatGrant[]; rules: SiteRule[] }): Promise<void>;
  keep(kept: Kept): Promise<void>;
  kept(callId: string): Promise<Kept | undefined>;
  markUndone(callId: string): Promise<void>;
  /** Counts one call, or returns how many milliseconds remain until the limit allows it. */
  takeRate(tool: string, perMinute: number, now: number): Promise<number | undefined>;
  /** Words for the user if the error came from storage. */
  explain(error: unknown): string | undefined;
}

/** What one call may do with the browser, and where it reports. */
export interface Permit {
  chatId: string;
  callId: string;
  reach: Reach;
  signal: AbortSignal;
  /** Whether the user has denied this tool a site. Asked afresh, so that a block takes effect at once. */
  isDenied(site: string): Promise<boolean>;
  /** Whether a site beyond the reach, such as a frame's, may be read without asking: by this tool, or the one given. */
  mayAlsoRead(site: string, tool?: string): Promise<boolean>;
  onSource(source: Source): void;
  onDownload(download: Download): void;
  onExchange(exchange: Exchange): void;
  /** Shows `why` in the panel, and holds the tool's timeout, until `work` settles. */
  waitForUser<Value>(why: string, work: Promise<Value>): Promise<Value>;
}

export interface BrowserPort {
  language: string;
  tab(id: number): Promise<Reach['tab']>;
  /** An empty tab behind the others. It is closed when `signal` aborts, unless the user is looking at it. */
  spareTab(signal: AbortSignal): Promise<number>;
  hasAccess(patterns: string[]): Promise<boolean>;
  lookups: LookupPorts;
  bind(permit: Permit): ToolPorts;
}

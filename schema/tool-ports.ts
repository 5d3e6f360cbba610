// What a tool may use. Each port is bound to one call's reach and refuses anything outside it.

import type { Action, Attempt, Opened, Step } from './acting/acting';
import type { A2a } from './connections/a2a';
import type { Mcp } from './connections/mcp';
import type { Memory, MemoryLookup } from './data/memory';
import type { Content } from './files/files';
import type { Reach, Tab } from './policy';
import type { PageDocument } from './reading/document';
import type { Picture } from './reading/picture';
import type { Schedules } from './schedules/schedule';
import type { TableLookup, Tables } from './tables/tables';

export interface HttpRequest {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  /** Has the client add the key that is stored for this origin, so that the tool never holds it. */
  key?: { header: string; prefix?: string };
  /** For one request, so that a silent service leaves time for its fallback. */
  timeoutMs?: number;
}

export interface HttpReply {
  status: number;
  headers: Headers;
  text: string;
}

export interface Http {
  /** Sends no cookies and follows no redirect. Any status resolves; no reply at all is a `ToolError`. */
  request(url: URL, options?: HttpRequest): Promise<HttpReply>;
}

export interface Pages {
  /** Reads the tab, address, file or stored document that the reach names. */
  read(): Promise<PageDocument>;
  /** A picture of the same: of a tab's screen or one ref in it, of an image, or of one page of a PDF. */
  look(at: { ref?: number; page: number }): Promise<Picture>;
  /** The open tabs, without those on blocked sites. */
  tabs(): Promise<Tab[]>;
}

export interface ActingLookup {
  /** Looks at what the actions mean. On a blocked site it looks at nothing, and there are no steps. */
  inspect(chatId: string, tab: Tab, actions: Action[]): Promise<{ reach: Reach; sites: string[]; steps: Step[] }>;
  /** Throws a `ToolError` if the content has gone, or the user has blocked their tables or the `site` that it is from. */
  measure(content: Content, site?: string): Promise<Pick<Blob, 'size' | 'type'>>;
  /** Any tab that may be sent elsewhere, even one that cannot be read. Throws a `ToolError`. */
  tabToLeave(id: number): Promise<NonNullable<Reach['tab']>>;
}

export interface Acting {
  /** Takes the steps in the reach's `detail`, as far as they have been judged. */
  act(): Promise<Attempt>;
  /** Takes the reach's tab, or a new one, to its address. */
  open(): Promise<Opened>;
  /** Restores the fields that this call filled. Throws words for the user. */
  restore(frames: number[]): Promise<void>;
}

export interface ToolPorts {
  http: Http;
  pages: Pages;
  acting: Acting;
  mail: { open(mailto: string): Promise<void> };
  tables: Tables;
  memory: Memory;
  schedules: Schedules;
  mcp: Mcp;
  a2a: A2a;
}

/** What a tool may look at before the policy has spoken. These change nothing and send nothing. */
export interface LookupPorts {
  acting: ActingLookup;
  tables: TableLookup;
  memory: MemoryLookup;
}

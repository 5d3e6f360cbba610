import type { Journal } from '@/schema/chat';
import type { Live } from '@/schema/host';
import type { ModelClient, SavedModel } from '@/schema/model';
import type { BrowserPort, Store } from '@/schema/world';
import type { Tool } from './tool';

export interface World {
  tools: Tool[];
  store: Store;
  browser: BrowserPort;
  connect(model: SavedModel): Promise<ModelClient>;
  now(): number;
  /** Rejects when `signal` aborts. */
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
}

/** One chat's loop. It holds no progress: all of that is in the journal. */
export interface Run extends World {
  journal: Journal;
  /** Aborts on Stop. */
  signal: AbortSignal;
  show(live: Live): void;
}

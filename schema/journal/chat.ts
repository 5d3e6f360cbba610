import type { Tab } from '@/schema/policy';
import type { Attachment, Entry, Fact, Wishes } from './entries';

/** `working` and `waiting` (for an approval) both mean that a run is unfinished. */
export type ChatState = 'idle' | 'working' | 'waiting';

export interface Chat {
  id: string;
  title: string;
  headId: string | null;
  /** The highest sequence number in the chat. */
  seq: number;
  state: ChatState;
  /** The saved model that this chat uses. Only the user changes it. */
  modelId: string | null;
  /** The ids of the latest messages that it has taken. */
  messageIds?: string[];
  /** How many refs have been given to pages' controls. */
  refsTaken?: number;
  /** How often a secret or a deleted memory has been taken out of its entries, so that a reader knows to start again. */
  rewrites?: number;
  createdAt: number;
  updatedAt: number;
}

/** A message that has been sent and waits its turn. It leaves the queue in the append that journals it. */
export interface QueuedMessage extends Wishes {
  id: number;
  chatId: string;
  text: string;
  attachments: Attachment[];
  tab?: Tab;
  /** The user's entry that this message is another version of. It starts a branch there. */
  replaces?: string;
  /** The chat's last entry when it was sent. */
  afterSeq?: number;
}

export interface AttachedFile {
  id: string;
  chatId: string;
  name: string;
  blob: Blob;
}

/** What a call leaves for the user alone. The model never sees it. */
export interface Kept {
  callId: string;
  chatId: string;
  tool: string;
  /** The whole of a result of which the model got the start. */
  view?: unknown;
  undo?: unknown;
  undone?: boolean;
}

export interface Placing {
  /** The queued message that leaves the queue with this append. If it has gone, nothing is stored. */
  dequeue?: number;
  /** Starts a branch, with the facts in the place of this entry. */
  replaces?: string;
  /** The sub-agent's thread that they belong to. */
  thread?: string;
}

/** One chat's entries. */
export interface Journal {
  readonly chatId: string;
  /** From the root to the head. */
  path(): readonly Entry[];
  /** Those of every branch and thread, oldest first. */
  all(): readonly Entry[];
  /** The entries of the sub-agent that this call started. */
  thread(callId: string): readonly Entry[];
  /** Moves the head to the latest entry under this one. */
  showBranch(entryId: string): Promise<void>;
  /** Stores all of the facts or none, after every append that was asked for before. */
  append(facts: Fact[], placing?: Placing): Promise<void>;
}

// What passes between the background and the page that hosts the heavy parsers.

import type { ToolFailure } from '@/schema/journal/envelope';
import type { PictureSource } from './picture';

/** A BroadcastChannel: only our own origin can join it, and it carries a Blob without copying it. */
export const PARSER_CHANNEL = 'parsers';

export interface RawDocument {
  blob: Blob;
  /** As the server or the file picker gave it, with any charset. May be empty. */
  contentType: string;
  url: string;
  name?: string;
}

export type ToParsers =
  | { type: 'parse'; id: string; document: RawDocument }
  | { type: 'paint'; id: string; source: PictureSource }
  | { type: 'abort'; id: string };

/** Sent on a channel named by the job's id, so that only the asker pays for a copy of the text. */
export type Parsed<Content> = { content: Content } | { failure: ToolFailure };

// How to reach the script that listens among a page's own scripts. Nothing here may load zod.

/** The description of the symbol under which its function hangs on the window. */
export const PAGE_FILES = 'sidehand.files';

export type ToPageFiles =
  /** Answered with `PageNews`. With nothing to tell, the script ends. */
  | { ask: 'news' }
  /** Answered with a data: address. */
  | { ask: 'bytes'; offer: number; from: number; to: number }
  /** Where the server has sent the form on to, which a page's script cannot see. */
  | { ask: 'follow'; address: string; keepsFields: boolean }
  | { ask: 'end' };

/** The page opens the picker of an input that is not in the document: the event's `relatedTarget`. */
export const PICKING = 'sidehand-picking';
/** Asks for the event's `detail` to be dropped on its target. Cancelled if the page took it. */
export const DROPPING = 'sidehand-dropping';

/** A message to or from a page is text, and has a limit. */
export const PIECE_BYTES = 3 * 2 ** 20;

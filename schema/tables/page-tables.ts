// What the background and the script that reads a page's tables and lists say to each other.
import { z } from 'zod';

const Sheet = z.object({
  /** `isLink` marks a column that the page does not show: where its neighbour leads. */
  columns: z.array(z.object({ key: z.string(), label: z.string(), isLink: z.boolean().optional() })),
  /** Each cell under its column's key. One that spans rows has their number under `spanKey`. */
  rows: z.array(z.record(z.string(), z.string())),
});
export type Sheet = z.infer<typeof Sheet>;

/** A table, a grid or a list of like cards, as far as it is drawn. */
const PageTable = Sheet.extend({
  title: z.string(),
  /** Tells it again on its next page. */
  shape: z.string(),
  /** It has other pages, or rows that are not drawn. */
  goesOn: z.boolean(),
});
export type PageTable = z.infer<typeof PageTable>;

export const PageTables = z.object({
  url: z.string(),
  /** Absent if they hold more than `MAX_PAGE_CELLS`. */
  tables: z.array(PageTable).optional(),
});
export type PageTables = z.infer<typeof PageTables>;

/** Why rows may be missing. */
const Shortfall = z.enum(['gap', 'stuck', 'hidden', 'size']);
export type Shortfall = z.infer<typeof Shortfall>;

/** All that one page of a list holds, once it has been scrolled through and asked for more. */
const Swept = Sheet.extend({
  /** How many rows the page says that the whole list has. */
  stated: z.number().optional(),
  shortfall: Shortfall.optional(),
});
export type Swept = z.infer<typeof Swept>;

export const ListProgress = z.object({
  url: z.string(),
  finished: z.boolean(),
  /** A pager's control has been used. It is told at once, since the document may go with it. */
  turned: z.boolean().optional(),
  /** Absent if the page has no such list. */
  swept: Swept.optional(),
});
export type ListProgress = z.infer<typeof ListProgress>;

export type ListRequest =
  | { type: 'look' }
  | { type: 'sweep'; shape: string }
  | { type: 'turn'; shape: string; way: 'next' | 'back' }
  | { type: 'resume'; loading: boolean };

export type ListWorld = typeof globalThis & { sidehandLists?: (request: ListRequest) => unknown };

/** What is taken from a tab. */
export interface Gathered extends Sheet {
  /** Whether that is the whole list. */
  all: boolean;
  note?: string;
}

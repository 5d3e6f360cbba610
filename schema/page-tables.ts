import { z } from 'zod';

/** The most cells that are taken from one page, over all of its tables. */
export const MAX_PAGE_CELLS = 2_000_000;

/** The tables of data that a person can see in a tab, with every span written out. */
export const PageTables = z.object({
  url: z.string(),
  /** Absent if they hold more than `MAX_PAGE_CELLS`. */
  tables: z.array(z.object({ title: z.string(), grid: z.array(z.array(z.string())) })).optional(),
});
export type PageTables = z.infer<typeof PageTables>;

import { z } from 'zod';

const PageTable = z.object({
  title: z.string(),
  grid: z.array(z.array(z.string())),
  /** The page declares more rows than it has drawn. */
  partial: z.boolean().optional(),
});
export type PageTable = z.infer<typeof PageTable>;

/** The tables of data that a person can see in a tab, with every span written out. */
export const PageTables = z.object({
  url: z.string(),
  /** Absent if they hold more than `MAX_PAGE_CELLS`. */
  tables: z.array(PageTable).optional(),
});
export type PageTables = z.infer<typeof PageTables>;

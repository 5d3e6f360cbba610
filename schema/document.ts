import { z } from 'zod';

export const Link = z.object({ text: z.string(), url: z.string() });
export type Link = z.infer<typeof Link>;

/** What was extracted from one page, frame or file. */
export const PageContent = z.object({
  title: z.string(),
  /** The main content as Markdown, without link targets. */
  text: z.string(),
  /** Every visible http(s) link, the main content's first. */
  links: z.array(Link),
  /** For a PDF: where each page starts in `text`. */
  pageStarts: z.array(z.number()).optional(),
});
export type PageContent = z.infer<typeof PageContent>;

export interface PageDocument extends PageContent {
  url: string;
  /** What was left out, and why, for the model to pass on. */
  notes: string[];
}

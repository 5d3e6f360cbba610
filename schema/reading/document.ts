import { z } from 'zod';
import type { Note } from '@/lib/words';

export const Link = z.object({ text: z.string(), url: z.string() });
export type Link = z.infer<typeof Link>;

export const Embedded = z.object({ kind: z.enum(['pdf', 'captions']), url: z.string() });
export type Embedded = z.infer<typeof Embedded>;

/** What was extracted from one page, frame or file. */
export const PageContent = z.object({
  title: z.string(),
  /** The main content as Markdown, without link targets. */
  text: z.string(),
  /** For a web page: what else it shows (navigation, side bars, comments), so that a search can cover all of it. */
  rest: z.string().optional(),
  /** Every visible http(s) link, the main content's first. */
  links: z.array(Link),
  embedded: z.array(Embedded).optional(),
  /** Many sentences are in `rest`. */
  leavesMuch: z.boolean().optional(),
  /** The page has its content in a canvas. */
  isPicture: z.boolean().optional(),
  /** For a PDF: where each page starts in `text`. */
  pageStarts: z.array(z.number()).optional(),
});
export type PageContent = z.infer<typeof PageContent>;

export interface PageDocument extends PageContent {
  url: string;
  /** What was left out, and why, for the model to pass on. */
  notes: Note[];
}

/** What the injected reader reports from one frame. A page's process sent it, so it is parsed before use. */
export const FrameReading = z.object({
  url: z.string(),
  /** `null` for a sandboxed frame. A blank frame has the origin of whoever wrote it. */
  origin: z.string(),
  /** Its place among its parent's frames; -1 inside a shadow root, where frames are not numbered. */
  index: z.number(),
  /** Absent where a PDF viewer stands in for the document. */
  content: PageContent.optional(),
  visibleFrames: z.array(z.object({ index: z.number(), src: z.string() })),
});
export type FrameReading = z.infer<typeof FrameReading>;

// What passes between the background, the page and the parser page while a picture is made.
import { z } from 'zod';
import type { Note } from '@/lib/words';
import { FrameReading } from './document';

/** In CSS pixels, from the corner of the screen. */
export const Rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Rect = z.infer<typeof Rect>;

export interface SightRequest {
  chatId: string;
  ref?: number;
  /** Whether to make the `drawing`, which takes time. */
  draw: boolean;
}

export type PictureWorld = typeof globalThis & { sidehandPicture?: (request: SightRequest) => unknown };

/** What one frame shows. A page's process sent it, so it is parsed before use. */
export const Sight = FrameReading.omit({ content: true }).extend({
  title: z.string(),
  /** Tells this document from the next one at the same address. */
  document: z.string(),
  isPdf: z.boolean(),
  /** The screen, or the place of the ref. Absent if the ref is not in this document. */
  area: Rect.optional(),
  /** Set if a capture of the tab would show all of the area, with each thing where it was measured. */
  screenWidth: z.number().optional(),
  /** The secret fields and the frames in the area. */
  secrets: z.array(Rect),
  frames: z.array(Rect.extend({ index: z.number() })),
  drawing: z
    .object({
      /** Holds no secret and no frame's content, and loads nothing. */
      svg: z.string(),
      missing: z.array(z.enum(['image', 'canvas', 'video', 'background', 'fonts'])),
      /** Of images that the page may show but not read. */
      addresses: z.array(z.string()),
    })
    .optional(),
});
export type Sight = z.infer<typeof Sight>;
export type Drawing = NonNullable<Sight['drawing']>;

/** What the parser page makes a picture of. */
export type PictureSource =
  | { kind: 'drawing'; svg: string }
  | { kind: 'capture'; dataUrl: string; screenWidth: number; area: Rect; covers: Rect[] }
  /** An image, or a PDF. */
  | { kind: 'file'; blob: Blob; contentType: string; page: number };

export interface Painted {
  dataUrl: string;
  pages: number;
  /** The PDF's page has form fields, which are left blank. */
  hasForm?: boolean;
}

export interface Picture extends Painted {
  url: string;
  title: string;
  /** Of images that were left out, and can be looked at by address. */
  addresses: string[];
  notes: Note[];
}

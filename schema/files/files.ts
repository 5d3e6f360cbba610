import { z } from 'zod';

/** A file that a call's page handed over, and that the chat has stored. */
export const Download = z.object({ id: z.string(), name: z.string(), site: z.string() });
export type Download = z.infer<typeof Download>;

/** Content that cannot change: a stored file never does, and a table gets another revision. */
const Content = z.union([
  z.object({ fileId: z.string() }),
  z.object({ tableId: z.string(), revision: z.number() }),
  /** An image of which the chat has only the copy that the model saw. */
  z.object({ dataUrl: z.string() }),
]);
export type Content = z.infer<typeof Content>;

export const Upload = z.object({ name: z.string(), type: z.string(), size: z.number(), content: Content });
export type Upload = z.infer<typeof Upload>;

/** What the script among the page's own scripts has heard. The page can write anything here. */
export const PageNews = z.object({
  /** The page has the bytes of those with a `size`. The others have only their address. */
  offers: z.array(
    z.object({ name: z.string(), address: z.string(), type: z.string().optional(), size: z.number().optional() }),
  ),
  /** What has become of a form that the script sent in the browser's place. */
  form: z.object({ address: z.string(), state: z.enum(['sent', 'file', 'page', 'redirected', 'lost']) }).optional(),
  busy: z.boolean(),
});
export type PageNews = z.infer<typeof PageNews>;
export type Offer = PageNews['offers'][number];

import type { Call } from '@/schema/model';
import { shortId } from '@/schema/names';

/** A call that no model wrote: a slash command's, an attachment's or a recipe's. */
export const ownCall = (name: string, input: object): Call => ({
  id: shortId(),
  name,
  arguments: JSON.stringify(input),
});

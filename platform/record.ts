// A request and its reply as the journal may hold them.
import { clip } from '@/lib/text';

export const RECORDED_CHARACTERS = 4000;

export const capped = (text: string): string => clip(text, RECORDED_CHARACTERS);

/** Some services put the user's key in the query or the path. */
export function recordable(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/[^/]{20,}/g, '…');
}

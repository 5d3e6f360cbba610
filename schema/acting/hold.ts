// Between the background and the script that keeps a page that Sidehand has opened from going on by itself.
import { z } from 'zod';

export const FromHeldPage = z.discriminatedUnion('hold', [
  /** Answered with whether this is the tab that is being opened. */
  z.object({ hold: z.literal('ask') }),
  z.object({ hold: z.literal('hop'), address: z.url() }),
]);
export type FromHeldPage = z.infer<typeof FromHeldPage>;

export type ToHeldPage =
  /** Answered with true. */
  | { hold: 'go'; address: string }
  /** Answered with the address that the page was kept from, if any. */
  | { hold: 'wanted' }
  /** Answered with the content of its `<meta http-equiv="refresh">`, if any. */
  | { hold: 'refresh' }
  | { hold: 'kept-from'; address: string }
  | { hold: 'release' };

export interface HoldWorld {
  sidehandHolds?: boolean;
}

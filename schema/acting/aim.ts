// Apart from the zod schemas, so that the script in a page can use these without loading zod.
import type { Action } from './acting';

/** One that is not goes to whatever has the focus. */
export const isAimed = ({ ref, name }: Action): boolean => ref !== undefined || name !== undefined;

/** What it means is found when it runs. */
export const isFoundLate = ({ ref, to }: Action): boolean => ref === undefined || typeof to === 'string';

/** The field that the user has right-clicked to have its text rewritten. No listing gives this number. */
export const PICKED_REF = -1;

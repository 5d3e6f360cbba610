// Apart from the zod schemas, so that the script in a page can use these without loading zod.
import type { Action } from './acting';

/** One that is not goes to whatever has the focus. */
export const isAimed = ({ ref, name }: Action): boolean => ref !== undefined || name !== undefined;

/** What it means is found when it runs. */
export const isFoundLate = ({ ref, to }: Action): boolean => ref === undefined || typeof to === 'string';

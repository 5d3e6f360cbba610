import type { Listed } from '@/schema/acting/acting';
import type { Item } from './scan';

/** A control as the model last saw it. */
export interface Known {
  element: WeakRef<Element>;
  role: string;
  name: string;
  row?: string;
}

export interface Line {
  kind: Item['kind'];
  text: string;
  /** How many lines of text before a control are needed to know what it is for. */
  needs: number;
  control?: Listed;
}

/** What one chat knows of this document. The background hands out the numbers, and never one twice to a chat. */
export interface Refs {
  numbers: WeakMap<Element, number>;
  known: Map<number, Known>;
  /** Found by the last survey, and waiting for numbers. */
  surveyed?: Item[];
  /** Every line of the last listing, shown or not. */
  lines?: Line[];
  /** The id of the call that made it. */
  listedBy?: string;
}

export const listedIn = ({ lines = [] }: Refs): Listed[] => lines.flatMap(({ control }) => control ?? []);

export const noRefs = (): Refs => ({ numbers: new WeakMap(), known: new Map() });

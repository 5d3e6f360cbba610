import type { Item } from './scan';

/** A control as the model last saw it. */
export interface Known {
  element: WeakRef<Element>;
  role: string;
  name: string;
  row?: string;
}

/** What one chat knows of this document. The background hands out the numbers, and never one twice to a chat. */
export interface Refs {
  numbers: WeakMap<Element, number>;
  known: Map<number, Known>;
  /** Found by the last survey, and waiting for numbers. */
  surveyed?: Item[];
  /** Every line of the last listing, shown or not. */
  lines?: string[];
}

export const noRefs = (): Refs => ({ numbers: new WeakMap(), known: new Map() });

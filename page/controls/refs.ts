import type { Item } from './items';

/** A control as the model last saw it. */
export interface Known {
  element: WeakRef<Element>;
  role: string;
  name: string;
  row?: string;
}

export interface Line {
  item: Item;
  text: string;
  /** How many lines of text before a control are needed to know what it is for. */
  needs: number;
  ref?: number;
}

/** What one chat knows of this document. The background hands out the numbers. */
export interface Refs {
  numbers: WeakMap<Element, number>;
  known: Map<number, Known>;
  /** Plain texts that a name fitted. They are listed as controls, so that one of them can be picked by its ref. */
  adopted: WeakSet<Element>;
  /** Found by the last survey, and waiting for numbers. */
  surveyed?: Item[];
  /** Every line of the last listing, shown or not. */
  lines?: Line[];
}

export const noRefs = (): Refs => ({ numbers: new WeakMap(), known: new Map(), adopted: new WeakSet() });

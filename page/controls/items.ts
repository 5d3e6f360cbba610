interface Placed {
  /** For text, the element that holds its first words. */
  element: Element;
  /** The row, list item or card that it is a part of. */
  group?: Element;
}

export interface Control extends Placed {
  kind: 'control';
  role: string;
  name: string;
  column?: string;
  /** What it is listed as, if it has a ref for the sake of being looked at. */
  picture?: string;
}

/** A `notice` is text that the page itself marks as news: an alert, a status, a dialog. */
export type Item = Control | (Placed & { kind: 'text' | 'heading' | 'notice'; text: string });

export const controlsAmong = (items: Item[]): Control[] => items.filter((item) => item.kind === 'control');

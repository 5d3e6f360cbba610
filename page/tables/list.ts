import { oneLine } from '@/lib/text';
import { lineage } from '@/page/drawn';
import { iconValue } from '@/page/pictures/kinds';
import { withPictures } from '@/page/pictures/mentions';
import { liveLook } from '@/page/reading/live';
import { type Box, type Look, textOf, visibleTree, walk, without } from '@/page/reading/tree';
import type { Sheet } from '@/schema/tables/page-tables';

export type Fields = Sheet['rows'][number];

/** Rows of one kind on a page. */
export interface List {
  kind: 'table' | 'cards';
  title: string;
  shape: string;
  box: Element;
  /** The rows that are in the document now, without a table's header and footer. */
  items(): Element[];
  /** A table's rows of totals. */
  footer(): Element[];
  /** One for each item, and empty for one that cannot be seen. */
  read(items: Element[]): Fields[];
  /** Those of all that has been read. */
  columns(): Sheet['columns'];
}

/** What a person can see of each element. */
export function boxesOf(elements: Element[]): (Box | undefined)[] {
  const root = document.documentElement;
  const looks = new Map<Element, Look | undefined>([[root, liveLook(root, window)]]);
  return elements.map((element) => {
    let look: Look | undefined;
    for (const each of lineage(element).reverse()) {
      if (!looks.has(each)) looks.set(each, look?.child(each));
      look = looks.get(each);
    }
    return look && visibleTree(element, look);
  });
}

/** A footnote's mark would make a number text, and a struck-out price beside the new one would make two. */
export const isAside = (box: Box): boolean =>
  box.struck || (box.tag === 'sup' && /^(?:\[.*\]|\(?[a-z]\)?|\(\d\))$/.test(textOf(box).trim()));

const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Raised digits stay raised, so that cents or a footnote's mark cannot run into the number before them. */
function withRaised(box: Box): Box {
  const text = box.raised ? textOf(box).trim() : '';
  if (/^\d{1,3}$/.test(text))
    return {
      ...box,
      layout: 'inline',
      children: [text.replace(/\d/g, (digit) => RAISED_DIGITS.charAt(Number(digit)))],
    };
  return { ...box, children: box.children.map((child) => (typeof child === 'string' ? child : withRaised(child))) };
}

export const cellText = (cell: Box): string =>
  oneLine(textOf(withRaised(without(cell, isAside)))) || oneLine(textOf(withPictures(cell, iconValue)));

export function addressOf(link: Element | null): string {
  const { href = '' } = (link ?? {}) as Partial<HTMLAnchorElement>;
  return /^https?:/.test(href) && !link?.getAttribute('href')?.startsWith('#') ? href : '';
}

export function linkIn(box: Box): string {
  let address = '';
  walk(box, ({ element }) => {
    address ||= addressOf(element);
    return !address;
  });
  return address;
}

export const hasText = (fields: Fields): boolean => Object.values(fields).some(Boolean);

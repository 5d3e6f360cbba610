import { oneLine } from '@/lib/text';
import { dataRows, isTable } from '@/page/reading/table';
import { boxesIn, headingLevel, textOf, walk } from '@/page/reading/tree';
import { cardListsIn } from './card-list';
import { boxesOf, type List } from './list';
import { tableList } from './table-list';

function listsOnPage(wanted?: string): { tables: List[]; cards(): List[] } {
  const [page] = boxesOf([document.documentElement]);
  const tables: List[] = [];
  const titles = new Map<Element, string>();
  let heading = '';
  if (!page) return { tables, cards: () => [] };
  walk(page, (box) => {
    if (headingLevel(box)) heading = oneLine(textOf(box));
    titles.set(box.element, heading);
    if (!isTable(box) || !(box.element.querySelector('[aria-rowindex]') || dataRows(box))) return true;
    const caption = boxesIn(box).find(({ tag }) => tag === 'caption');
    tables.push(tableList(box.element, caption ? oneLine(textOf(caption)) : heading));
    return false;
  });
  return { tables, cards: () => cardListsIn(page, (element) => titles.get(element) ?? '', wanted) };
}

/** Lists of one shape are told apart by their order. */
function numbered(lists: List[]): List[] {
  return lists.map((list, place) => {
    const twins = lists.slice(0, place).filter(({ shape }) => shape === list.shape).length;
    return { ...list, shape: JSON.stringify([list.shape, list.kind === 'table' ? twins : 0]) };
  });
}

/** The tables of data that a person can see, and then any list of cards that is longer than those. */
export function findLists(): List[] {
  const { tables, cards } = listsOnPage();
  const longest = Math.max(0, ...tables.map(({ items }) => items().length));
  const isApart = ({ items }: List): boolean => !tables.some(({ box }) => items().some((item) => item.contains(box)));
  return numbered([...tables, ...cards().filter((list) => list.items().length > longest && isApart(list))]);
}

export function listShaped(shape: string): List | undefined {
  const { tables, cards } = listsOnPage(JSON.parse(shape)[0]);
  const isIt = (list: List): boolean => list.shape === shape;
  return numbered(tables).find(isIt) ?? numbered(cards()).find(isIt);
}

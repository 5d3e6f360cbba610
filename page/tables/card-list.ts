// Repeated cards as a list of rows. Text that stands at the same place in each card makes a column.
import { oneLine } from '@/lib/text';
import { closest, parentOf } from '@/page/drawn';
import { type Box, boxesIn, hasOwnWords, headingLevel, textOf, walk } from '@/page/reading/tree';
import type { Sheet } from '@/schema/tables/page-tables';
import { addressOf, boxesOf, cellText, type Fields, hasText, isAside, type List, linkIn } from './list';

const FEWEST_CARDS = 3;
const SAMPLE = 20;
const MOST_FIELDS = 40;
const NO_DATA = 'nav, aside, select, table, [role=navigation], [role=menu], [role=menubar], [role=tablist]';
const LINK = 'link';

const firstClass = (element: Element): string => (element.classList[0] ?? '').replace(/^(?:odd|even)$|\d+/g, '');
const kindOf = (element: Element): string => `${element.localName}.${firstClass(element)}`;
const shapeOf = (item: Element): string => `${kindOf(parentOf(item) ?? item)} ${kindOf(item)}`;

function labelOf(path: Box[]): string {
  const own = path.at(-1)?.element;
  const declared = own?.getAttribute('itemprop');
  if (declared || path.some(headingLevel)) return declared ?? 'title';
  const word = own && firstClass(own).split('__').at(-1);
  return word && /^[a-z][a-z_-]{2,24}$/i.test(word) ? word : own?.localName === 'time' ? 'time' : 'text';
}

const isPhrase = (box: Box): boolean => box.layout === 'inline' || box.layout === 'spaced';

function fieldsOf(card: Box, labels: Map<string, string>): Fields {
  const fields: Fields = {};
  function add(path: Box[], text: string): void {
    if (!/[\p{L}\p{N}]/u.test(text)) return;
    const place = path.map(({ element }) => kindOf(element)).join(' ');
    let key = `/${place}`;
    for (let count = 2; key in fields; count++) key = `/${place} ${count}`;
    fields[key] = text;
    if (!labels.has(key)) labels.set(key, labelOf(path));
  }
  function visit(box: Box, path: Box[]): void {
    const parts = boxesIn(box).filter((part) => !isAside(part));
    const isLine = hasOwnWords(box) && parts.every((part) => isPhrase(part) && !part.element.className);
    const isWhole = isLine || parts.length === 0 || parts.some(({ raised }) => raised);
    add(path, isWhole ? cellText(box) : oneLine(box.children.filter((child) => typeof child === 'string').join(' ')));
    for (const part of isWhole ? [] : parts) visit(part, [...path, part]);
  }
  visit(card, []);
  const heading = card.element.querySelector(':is(h1, h2, h3, h4, h5, h6) a');
  const link = addressOf(heading) || linkIn(card);
  return link && hasText(fields) ? { ...fields, [LINK]: link } : fields;
}

function cardList(first: Element, box: Element, title: string): List {
  const labels = new Map<string, string>();
  const shape = shapeOf(first);
  let hasLinks = false;
  return {
    kind: 'cards',
    title,
    shape,
    box,
    items: () => Array.from(box.getElementsByTagName(first.localName)).filter((each) => shapeOf(each) === shape),
    footer: () => [],
    read(items) {
      const rows = boxesOf(items).map((card) => (card ? fieldsOf(card, labels) : {}));
      hasLinks ||= rows.some((row) => LINK in row);
      return rows;
    },
    columns: (): Sheet['columns'] => [
      ...Array.from(labels, ([key, label]) => ({ key, label })),
      ...(hasLinks ? [{ key: LINK, label: LINK, isLink: true }] : []),
    ],
  };
}

interface Group {
  cards: Box[];
  box: Element;
  title: string;
}

/** How many fields its cards have in common. None if they are sections that only look alike from outside. */
function sharedFields({ cards }: Group): number {
  const rows = cards.slice(0, SAMPLE).map((card) => Object.keys(fieldsOf(card, new Map())));
  const keys = rows.flat();
  const shared = [...Map.groupBy(keys, String).values()].filter(({ length }) => length * 2 >= rows.length);
  return shared.length <= MOST_FIELDS && shared.flat().length >= keys.length * 0.6 ? shared.length : 0;
}

/** Like children of one parent, or of like parents, as when a grid of cards is drawn line by line. */
function groupsIn(page: Box, titleAt: (element: Element) => string): Group[] {
  const groups = new Map<Element, Map<string, Box[]>>();
  walk(page, (parent) => {
    if (parent.element.matches(NO_DATA)) return false;
    const { element } = parent;
    const isLine = [element.previousElementSibling, element.nextElementSibling].some(
      (other) => other && firstClass(element) && kindOf(other) === kindOf(element),
    );
    const box = (isLine && parentOf(element)) || element;
    const byShape = groups.get(box) ?? new Map<string, Box[]>();
    groups.set(box, byShape);
    for (const card of boxesIn(parent).filter((each) => !isPhrase(each) || each.element.childElementCount > 1)) {
      const like = byShape.get(shapeOf(card.element)) ?? [];
      if (textOf(card).trim()) byShape.set(shapeOf(card.element), like).get(shapeOf(card.element))?.push(card);
    }
    return true;
  });
  return [...groups].flatMap(([box, byShape]) =>
    Array.from(byShape.values(), (cards) => ({ cards, box, title: titleAt(box) })),
  );
}

const lengthOf = ({ cards }: Group): number => cards.reduce((sum, card) => sum + oneLine(textOf(card)).length, 0);
const holds = (outer: Group, inner: Group): boolean =>
  outer !== inner && outer.cards.some(({ element }) => element.contains(inner.cards[0]?.element ?? null));

/** `wanted` is the shape of a list that is known already, whose last page may hold a single card. */
export function cardListsIn(page: Box, titleAt: (element: Element) => string, wanted?: string): List[] {
  const listOf = ({ cards: [first], box, title }: Group): List => cardList(first?.element ?? box, box, title);
  const groups = groupsIn(page, titleAt);
  if (wanted)
    return groups
      .filter(({ cards: [first] }) => first && shapeOf(first.element) === wanted)
      .sort((a, b) => lengthOf(b) - lengthOf(a))
      .map(listOf);

  const measured = groups
    .filter(({ cards, box }) => cards.length >= FEWEST_CARDS && !closest(box, 'body > header, body > footer'))
    .map((group) => ({ ...group, fields: sharedFields(group), length: lengthOf(group) }));
  const rich = measured.filter(({ fields }) => fields > 1);
  const found = rich.length > 0 ? rich : measured.filter(({ fields, cards }) => fields && cards[0]?.tag !== 'p');
  // A line of cards is no card, and a card's tags are no list.
  const whole = found.filter(
    (outer) => !found.some((inner) => holds(outer, inner) && inner.length > outer.length * 0.9),
  );
  const outermost = whole.filter((inner) => !whole.some((outer) => holds(outer, inner)));
  const longest = Math.max(...outermost.map(({ length }) => length));
  return outermost.filter(({ length }) => length * 3 > longest).map(listOf);
}

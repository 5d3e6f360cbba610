import type { Genre } from '@/page/reading/genre';
import { linkShare, measure, worth } from '@/page/reading/measure';
import { type Box, boxesIn, hasOwnWords, isBlock, walk, without } from '@/page/reading/tree';

const MENU_LINKS = 6;
const MENU_LINK_CHARS = 25;
const CARD_CHARS = 350;
/** Less than this beside them, and the links or cards are the page. */
const CONTENT_WORTH = 200;

/** Drops menus and teasers by their shape and place alone, so it works whatever the names and the language. */
export function withoutOutskirts(root: Box, genre: Genre): Box {
  const total = worth(root);
  const isDocument = genre === 'product' || measure(root).prose > measure(root).chars * 0.25;
  const leading: Box[] = [];
  const menus: Box[] = [];
  const teasers: Box[] = [];
  let titled = false;

  function visit(parent: Box, from: number): void {
    if (hasOwnWords(parent)) return;
    let before = from;
    for (const box of boxesIn(parent)) {
      const start = before;
      before += worth(box);
      const { chars, hasTitle, hasData } = measure(box);
      if (!chars || (hasData && !hasTitle && box.tag === 'table')) continue;
      if (box.tag === 'h1') titled = true;
      else if (hasTitle || hasData) visit(box, start);
      else if (isMenu(box) && (start < total * 0.1 || before > total * 0.85 || genre === 'product')) menus.push(box);
      else if (titled && genre === 'product' && isCardRow(box)) teasers.push(box);
      else if (!titled && isDocument && measure(root).hasTitle && isPreamble(box, genre)) leading.push(box);
      else visit(box, start);
    }
  }

  visit(root, 0);
  const minor = (boxes: Box[], share: number): Box[] => {
    const sum = boxes.reduce((sum, box) => sum + worth(box), 0);
    return sum < total * share && total - sum > CONTENT_WORTH ? boxes : [];
  };
  const dropped = new Set([
    ...minor(leading, genre === 'product' ? 0.7 : 0.3),
    ...(isDocument ? minor(menus, genre === 'product' ? 0.8 : 0.3) : []),
    ...minor(teasers, 0.45),
  ]);
  return without(root, (box) => dropped.has(box));
}

function isPreamble(box: Box, genre: Genre): boolean {
  const { links, hasPrice } = measure(box);
  return linkShare(box) > 0.3 || (genre === 'product' && (links > 2 || (links > 0 && !hasPrice)));
}

function isMenu(box: Box): boolean {
  const { links, linked, prose } = measure(box);
  return isBlock(box) && links >= MENU_LINKS && linked < links * MENU_LINK_CHARS && !prose && linkShare(box) > 0.75;
}

/** Three or more small boxes of one make, each with a link to another page. */
function isCardRow(box: Box): boolean {
  const cards = boxesIn(box).filter((card) => measure(card).chars);
  const fitting = cards.filter(
    (card) => card.tag === cards[0]?.tag && card.tag !== 'p' && measure(card).chars < CARD_CHARS && leadsAway(card),
  );
  return fitting.length >= 3 && fitting.length > cards.length * 0.7;
}

function leadsAway(card: Box): boolean {
  let found = false;
  walk(card, (box) => {
    found ||= box.tag === 'a' && /^[^#]/.test(box.element.getAttribute('href') ?? '');
    return !found && !hasOwnWords(box);
  });
  return found;
}

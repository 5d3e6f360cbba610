import type { Claims, Genre } from '@/page/reading/claims';
import { around, type Part, partsOf, SENTENCE_CHARS, sum, within } from '@/page/reading/parts';
import { type Box, headingLevel, roleOf } from '@/page/reading/tree';

/** A page's parts, and the regions that its markup puts them in. */
export interface Outline {
  page: Box;
  parts: Part[];
  /** The parts that have text of their own. */
  texts: Part[];
  title: Part | undefined;
  /** A price that stands by the title and is not one of a list. */
  price: Part | undefined;
  genre: Genre;
  /** In the site's navigation, header or footer. */
  frame: Set<Part>;
  /** Under a class, id or heading that names something other than content. */
  furniture: Set<Part>;
  outsideMain: Set<Part>;
  /** In comments or reviews, unless they are what the page is for. */
  comments: Set<Part>;
  /** How much of the text between frame and furniture is sentences. */
  proseShare: number;
}

const FRAME_ROLE = /^(?:navigation|banner|contentinfo|search|menu|menubar|dialog)$/;
const FURNITURE = /footer|cookie|consent|modal|popup|newsletter|sidebar|menu|nav|filter|facet|related|recommend/i;
const ELSEWHERE =
  /^(?:related|similar|recommended|recently viewed|more (?:from|like)|(?:you|customers|people) .{0,20}also)\b/i;
export const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
/** How many texts after the title a product's price may come. */
const PRICE_REACH = 15;
const COMMENTS = /comment(?!ary)|disqus|(?<!p)reviews/gi;
/** With less prose than this beside them, a page is there for its comments. */
const ARTICLE_CHARS = 1500;
/** So much prose after the title is a subject to comment on. */
const SUBJECT_CHARS = 300;
/** What being an h1 counts for, in letters shared with the document's title. */
const H1_LETTERS = 20;

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
export const namesOf = ({ element }: Box): string =>
  `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`;
/** The id of one section among others is made from its heading, and so names its subject. */
const purposeOf = ({ box, template }: Part): string =>
  box.tag === 'section' && template.count > 1 ? (box.element.getAttribute('class') ?? '') : namesOf(box);
const isMain = ({ box }: Part): boolean => box.tag === 'main' || roleOf(box) === 'main';

export function outlineOf(page: Box, claims: Claims): Outline {
  const parts = partsOf(page);
  const texts = parts.filter(({ own }) => own.chars);
  const title = titleAmong(texts, letters(claims.title));
  const mains = parts.filter(isMain);
  const inMain = within(parts, isMain);
  const inContent = within(parts, (part) => isMain(part) || part.box.tag === 'article');

  // A tag or a name misleads when it is on a wrapper of the content. A heading's id only repeats its words.
  const wrappers = around(title ? [title, ...mains] : mains);
  const unlinked = sum(texts, ({ own }) => own.chars - own.linked);
  const region = (most: number, test: (box: Box, part: Part) => boolean): Set<Part> =>
    within(parts, (part) => {
      const { box, all } = part;
      return !wrappers.has(part) && !headingLevel(box) && all.chars - all.linked <= unlinked * most && test(box, part);
    });
  const frame = region(
    0.8,
    (box, part) =>
      box.tag === 'nav' || FRAME_ROLE.test(roleOf(box)) || (/^(?:head|foot)er$/.test(box.tag) && !inContent.has(part)),
  );
  const elsewhere = headedElsewhere(parts);
  const furniture = region(
    0.5,
    (box, part) => box.tag === 'aside' || FURNITURE.test(purposeOf(part)) || elsewhere.has(part),
  );
  // Comments follow their subject. Before it, such a name is on a count of them or on the subject itself.
  const late = afterSubject(parts, title);
  const named = region(1, (_, part) => purposeOf(part).search(COMMENTS) >= 0);
  const comments = within(parts, (part) => late.has(part) && named.has(part) && !named.has(part.parent ?? part));

  const body = texts.filter((part) => !frame.has(part) && !furniture.has(part));
  const prose = sum(body, ({ own }) => own.prose);
  const commented = sum(body, (part) => (named.has(part) ? part.own.prose : 0));
  const isMostlyComments = prose - commented < Math.min(commented, ARTICLE_CHARS);
  const isThread = claims.genre === 'discussion' || (claims.genre === 'unknown' && isMostlyComments);
  const genre = isThread ? 'discussion' : claims.genre;
  return {
    page,
    parts,
    texts,
    title,
    price: title && priceAmong(texts.slice(texts.indexOf(title) + 1), genre),
    genre,
    frame,
    furniture,
    outsideMain: new Set(mains.length ? parts.filter((part) => !inMain.has(part)) : []),
    comments: isThread ? new Set() : comments,
    proseShare: prose / (sum(body, ({ own }) => own.chars) || 1),
  };
}

function titleAmong(texts: Part[], documentTitle: string): Part | undefined {
  let title: Part | undefined;
  let best = H1_LETTERS - 1;
  for (const part of texts) {
    const level = headingLevel(part.box);
    if (!level) continue;
    const words = letters(part.text);
    const score = (level === 1 ? H1_LETTERS : 0) + (documentTitle.includes(words) ? words.length : 0);
    if (score > best) [title, best] = [part, score];
  }
  return title;
}

function afterSubject(parts: Part[], title: Part | undefined): Set<Part> {
  let prose = 0;
  return new Set(
    parts.slice(title && parts.indexOf(title)).filter(({ own }) => {
      prose += own.prose;
      return prose - own.prose >= SUBJECT_CHARS;
    }),
  );
}

function priceAmong(afterTitle: Part[], genre: Genre): Part | undefined {
  const isPrice = ({ own, text }: Part): boolean => own.chars < SENTENCE_CHARS && !own.linked && PRICE.test(text);
  if (genre === 'product') return afterTitle.find(isPrice);
  return afterTitle.slice(0, PRICE_REACH).find((part) => part.template.count < 3 && isPrice(part));
}

/** The parts that open with a heading such as "Related products". */
function headedElsewhere(parts: Part[]): Set<Part> {
  const found = new Set<Part>();
  let opened: Part[] = [];
  for (const part of parts) {
    opened.push(part);
    if (!part.own.chars) continue;
    if (headingLevel(part.box) && ELSEWHERE.test(part.text.trim())) for (const section of opened) found.add(section);
    opened = [];
  }
  return found;
}

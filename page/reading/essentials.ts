import type { Outline } from '@/page/reading/outline';
import { around, endsSentence, linkShare, makeOf, type Part, sum, type Template, within } from '@/page/reading/parts';
import { headingLevel } from '@/page/reading/tree';

/** So many parts of one make, each with parts of its own and at most so long, are a list of records. */
const RECORDS = 3;
const RECORD_CHARS = 500;

/** What readers ask about, though the reference texts that the trees were fitted to often leave it out. */
export function essentials(outline: Outline, likely: Set<Part>): Part[] {
  const { parts, texts, title, price, genre, frame, furniture, outsideMain, comments } = outline;
  const body = texts.filter(
    (part) => part === title || ![frame, furniture, outsideMain, comments].some((set) => set.has(part)),
  );
  const start = title ? body.indexOf(title) : 0;
  const end = body.findLastIndex((part) => likely.has(part));
  const found = [title, price, ...body.filter(({ isData }) => isData)].filter((part) => part !== undefined);
  const records = genre === 'unknown' ? inRecords(parts, sum([...likely], ({ own }) => own.chars) / 2) : undefined;
  const more = body.filter((part, index) => {
    if (records?.has(part)) return true;
    if (genre === 'article' || index < start || part.own.linked) return false;
    // A thread's fragments are about its members. Elsewhere, those amid the content are figures, prices and states.
    return genre === 'discussion' ? endsSentence(part.text) : index < end;
  });
  const kept = new Set([...likely, ...found, ...more]);
  const headings = body.filter((part, index) => headingLevel(part.box) && kept.has(body[index + 1] ?? part));
  return [...found, ...more, ...headings, ...(genre === 'discussion' ? authorsOf(outline, kept) : [])];
}

const isRecord = ({ template, own, all }: Part, least: number): boolean =>
  template.count >= least && own.chars < all.chars;

/** The parts in rows or cards of one make that together are at least so long, such as an inbox. */
function inRecords(parts: Part[], chars: number): Set<Part> {
  const sizes = new Map<Template, number>();
  for (const part of parts.filter(
    (part) => isRecord(part, RECORDS) && linkShare(part.all) < 0.8 && part.all.chars < RECORD_CHARS,
  ))
    sizes.set(part.template, (sizes.get(part.template) ?? 0) + part.all.chars);
  return within(parts, ({ template }) => (sizes.get(template) ?? 0) > chars);
}

/** The first link of each post that is kept. */
function authorsOf({ parts, texts }: Outline, kept: Set<Part>): Part[] {
  const holders = around(texts.filter((part) => kept.has(part)));
  const posts = new Map<Part | undefined, Part>();
  const authors = new Map<Part, Part>();
  for (const part of parts) {
    // Replies may nest, but a post's own sections are not posts.
    const outer = posts.get(part.parent);
    const isPost = holders.has(part) && (outer ? makeOf(outer.box) === makeOf(part.box) : isRecord(part, 2));
    const post = isPost ? part : outer;
    if (!post) continue;
    posts.set(part, post);
    if (part.own.linked > 1 && !authors.has(post)) authors.set(post, part);
  }
  return [...authors.values()];
}

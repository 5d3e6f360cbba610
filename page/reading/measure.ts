import { type Box, isBlock } from '@/page/reading/tree';

export interface Measure {
  chars: number;
  /** Characters inside links and buttons. */
  linked: number;
  links: number;
  /** Unlinked characters in paragraphs of at least a sentence. */
  prose: number;
  /** Unlinked characters that are not yet part of a block. */
  loose: number;
  hasTitle: boolean;
  hasMain: boolean;
  /** Holds code, or a table with headers. */
  hasData: boolean;
  hasCopyright: boolean;
  hasPrice: boolean;
}

const SENTENCE_CHARS = 70;
const DENSE = /[\u3040-\u9fff\uac00-\ud7af]/g;
const measures = new WeakMap<Box, Measure>();

/** A character of Chinese, Japanese or Korean says about as much as three letters. */
export function weigh(text: string): number {
  const line = text.trim();
  return line ? line.replace(/\s+/g, ' ').length + 2 * (line.match(DENSE)?.length ?? 0) : 0;
}

export function measure(box: Box): Measure {
  const known = measures.get(box);
  if (known) return known;
  const role = box.element.getAttribute('role');
  const sum: Measure = {
    chars: 0,
    linked: 0,
    links: 0,
    prose: 0,
    loose: 0,
    hasTitle: false,
    hasCopyright: false,
    hasPrice: false,
    hasMain: box.tag === 'main' || role === 'main',
    hasData: box.tag === 'pre' || box.tag === 'th' || role === 'grid',
  };
  for (const child of box.children) {
    if (typeof child === 'string') {
      const chars = weigh(child);
      sum.chars += chars;
      sum.loose += chars;
      sum.hasPrice ||= /\p{Sc}/u.test(child);
      sum.hasCopyright ||= child.includes('©');
      continue;
    }
    const part = measure(child);
    for (const key of ['chars', 'linked', 'links', 'prose', 'loose'] as const) sum[key] += part[key];
    for (const key of ['hasTitle', 'hasMain', 'hasData', 'hasCopyright', 'hasPrice'] as const) sum[key] ||= part[key];
  }
  if (box.tag === 'h1' && sum.chars) sum.hasTitle = true;
  if (sum.chars && (box.tag === 'button' || (box.tag === 'a' && box.element.hasAttribute('href')))) {
    Object.assign(sum, { linked: sum.chars, links: 1, prose: 0, loose: 0 });
  } else if (isBlock(box)) {
    if (sum.loose >= SENTENCE_CHARS) sum.prose += sum.loose;
    sum.loose = 0;
  }
  measures.set(box, sum);
  return sum;
}

export const linkShare = (box: Box): number => measure(box).linked / (measure(box).chars || 1);

/** How much a box says: sentences count in full, fragments by half, and links hardly. */
export function worth(box: Box): number {
  const { chars, linked, prose } = measure(box);
  return prose + (chars - linked - prose) * 0.5 + linked * 0.15;
}

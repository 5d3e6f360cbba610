import { oneLine } from '@/lib/text';
import { letters, type Outline } from '@/page/reading/outline';
import { endsSentence, linkShare, type Part, SENTENCE_CHARS } from '@/page/reading/parts';
import { headingLevel } from '@/page/reading/tree';
import { votesOn } from '@/page/reading/votes';
import type { Signals } from '@/page/reading/weights';

const NEIGHBOURHOOD_CHARS = 1500;
const LIST_ITEMS = 8;
/** So many opening letters identify a text. */
const OPENING = 30;

/** The evidence for and against each of the outline's texts, each signal about 0 to 1. */
export function signalsOf(outline: Outline): Signals[] {
  const { parts, texts, title, genre, proseShare } = outline;
  const votes = votesOn(outline);
  const isProduct = genre === 'product' || (genre === 'unknown' && Boolean(outline.price));
  const neighbourhoods = new Map<Part | undefined, Part>();
  for (const part of parts) {
    neighbourhoods.set(part, (part.all.chars < NEIGHBOURHOOD_CHARS && neighbourhoods.get(part.parent)) || part);
  }
  const seen = new Set<string>();
  let titled = !title;
  let proseSinceTitle = 0;

  return texts.map((part) => {
    const text = oneLine(part.text);
    const opening = letters(text.slice(0, OPENING * 2)).slice(0, OPENING);
    const isFragment = part.own.chars < SENTENCE_CHARS && !endsSentence(text);
    const [byDefuddle, byReadability] = [votes.defuddle.has(part), votes.readability.has(part)];
    titled ||= part === title;
    const signals: Signals = {
      base: 1,
      keptByBoth: Number(byReadability && byDefuddle),
      // Alone, the libraries are believed only on the kinds of page that they do well.
      articleWithoutReadability: Number(genre === 'article' && !byReadability),
      subjectWithoutDefuddle: Number((genre === 'article' || isProduct) && !byDefuddle),
      length: Math.log(Math.min(part.own.chars, 500) / 50) / 2,
      endsSentence: Number(endsSentence(text)),
      heading: Number(headingLevel(part.box) > 0),
      repeated: Number(seen.has(text)),
      inDescription: Number(opening.length === OPENING && outline.description.includes(opening)),
      inFrame: Number(outline.frame.has(part)),
      inFurniture: Number(outline.furniture.has(part)),
      outsideMain: Number(outline.outsideMain.has(part)),
      beforeTitle: Number(!titled),
      amidLinks: linkShare((neighbourhoods.get(part) ?? part).all) * proseShare,
      listItem: part.template.count >= LIST_ITEMS ? 1 - proseShare : 0,
      farFromProduct: isProduct ? Math.log1p(proseSinceTitle / 500) / 3 : 0,
      fragmentInThread: Number(genre === 'discussion' && isFragment),
    };
    seen.add(text);
    if (titled) proseSinceTitle += part.own.prose;
    return signals;
  });
}

import type { PageContent } from '@/schema/reading/document';
import { Seam } from './lines';
import { eachPaced } from './pace';
import { joinPassages, type Passage, pageLine, passagesOf } from './passages';
import { countTokens } from './tokens';

export interface Parts {
  passages: Passage[];
  /** The index of each part's first passage. Even an empty text has one part. */
  starts: number[];
}

/** How full a part must be to end at each kind of seam, the best first. */
const ENDINGS = [
  { seam: Seam.section, fill: 0.8 },
  { seam: Seam.paragraph, fill: 0.6 },
  { seam: Seam.line, fill: 0.4 },
];

function endOfPart(passages: Passage[], start: number, maxTokens: number): number {
  const cuts: { end: number; seam: Seam; tokens: number }[] = [];
  let tokens = countTokens(passages[start]?.reopen ?? '');
  for (let end = start + 1; end <= passages.length; end++) {
    const passage = passages[end - 1] as Passage;
    const next = passages[end];
    const opensPage = passage.page && (end === start + 1 || passage.page !== passages[end - 2]?.page);
    tokens += passage.tokens + (opensPage ? countTokens(`\n\n${pageLine(passage)}`) : 0);
    if (tokens + countTokens(`\n${next?.close ?? ''}`) > maxTokens) break;
    if (!next) return end;
    cuts.push({ end, seam: next.seam, tokens });
  }
  for (const { seam, fill } of ENDINGS) {
    const cut = cuts.findLast((each) => each.seam >= seam && each.tokens >= maxTokens * fill);
    if (cut) return cut.end;
  }
  return cuts.at(-1)?.end ?? start + 1;
}

export async function divide(
  content: Omit<PageContent, 'links'>,
  maxTokens: number,
  signal: AbortSignal,
): Promise<Parts> {
  const passages: Passage[] = [];
  await eachPaced(passagesOf(content, maxTokens), signal, (passage) => passages.push(passage));
  const starts: number[] = [];
  let start = 0;
  do {
    starts.push(start);
    start = endOfPart(passages, start, maxTokens);
  } while (start < passages.length);
  return { passages, starts };
}

/** `part` counts from 1. */
export function textOfPart({ passages, starts }: Parts, part: number): string {
  return joinPassages(passages, starts[part - 1] ?? 0, starts[part] ?? passages.length);
}

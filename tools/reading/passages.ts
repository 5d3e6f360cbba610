// A document is cut once, into passages. A part is a run of them, and a query ranks them.
import type { PageContent } from '@/schema/reading/document';
import { type Line, markdownLines, type Place, Seam, tableLines } from './lines';
import { countTokens } from './tokens';

export interface Passage extends Place {
  text: string;
  tokens: number;
  /** In a PDF, from 1. */
  page?: number;
}

type Text = Pick<PageContent, 'title' | 'text' | 'pageStarts'>;

const PASSAGE_TOKENS = 300;
const BLANK_PAGE = '(No text on this page: it is blank or a picture. See it with view picture.)';
/** From best to worst; each finds the last such place. */
const BREAKS = [/^.*(?:[.!?…।؟]\s|[。！？])/s, /^.*\s/s, /^.*[,;，、；]/s];

function firstPiece(text: string, maxTokens: number): string {
  let piece = text.slice(0, maxTokens * 6);
  for (let tokens = countTokens(piece); tokens > maxTokens && piece.length > 2; tokens = countTokens(piece)) {
    piece = piece.slice(0, Math.max(2, Math.floor((piece.length * maxTokens * 0.95) / tokens)));
  }
  if (piece.length === text.length) return piece;
  for (const pattern of BREAKS) {
    const upToBreak = pattern.exec(piece)?.[0] ?? '';
    if (upToBreak.length > piece.length / 3) return upToBreak;
  }
  return piece.replace(/[\ud800-\udbff]$/, '');
}

function* gather(lines: Iterable<Line>, maxTokens: number): Generator<Passage> {
  let passage: Passage | undefined;
  let afterHeading = false;
  for (const line of lines) {
    // A heading stays with what follows it.
    let seam = afterHeading ? Seam.word : line.seam;
    if (line.text.trim()) afterHeading = line.isHeading;

    for (let rest = line.text; rest; seam = Seam.word) {
      const text = firstPiece(rest, maxTokens * 0.75);
      const tokens = countTokens(text);
      rest = rest.slice(text.length);
      // The better the seam, the sooner a passage ends at it.
      const room = maxTokens * ([1, 0.8, 0.6, 0][seam] ?? 0);
      if (passage && passage.tokens + tokens <= room) {
        passage.text += text;
        passage.tokens += tokens;
        continue;
      }
      if (passage) yield passage;
      passage = { text, tokens, seam, headings: line.headings, reopen: line.reopen, close: line.close };
    }
  }
  if (passage) yield passage;
}

/** Cuts the whole text into passages, each small beside a part of `partTokens`. */
export function* passagesOf({ title, text, pageStarts }: Text, partTokens: number): Generator<Passage> {
  const maxTokens = Math.floor(Math.min(PASSAGE_TOKENS, partTokens / 3));
  if (!pageStarts?.length) {
    const linesOf = /\.[ct]sv$/i.test(title) ? tableLines : markdownLines;
    yield* gather(linesOf(text, partTokens / 4), maxTokens);
    return;
  }
  let headings: string[] = [];
  for (const [index, start] of pageStarts.entries()) {
    // Only our own lines may number the pages, or a file could send a citation to the wrong one.
    const pageText = text.slice(index && start, pageStarts[index + 1]).replace(/\[(Page \d+)\]/g, '($1)');
    let seam: Seam | undefined = Seam.section;
    for (const passage of gather(markdownLines(pageText.trim() || BLANK_PAGE, partTokens / 4), maxTokens)) {
      if (passage.headings.length > 0) headings = passage.headings;
      yield { ...passage, headings, page: index + 1, seam: seam ?? passage.seam };
      seam = undefined;
    }
  }
}

/** The panel's citation check looks for exactly this line. */
export function pageLine({ page }: Passage): string {
  return page ? `[Page ${page}]\n` : '';
}

/** The text of the passages from `start` up to `end`, made to stand alone. */
export function joinPassages(passages: Passage[], start: number, end: number, label = ''): string {
  let text = '';
  for (let index = start; index < end; index++) {
    const passage = passages[index] as Passage;
    if (index === start) text = pageLine(passage) + label + passage.reopen;
    else if (passage.page !== passages[index - 1]?.page) text = `${text.trimEnd()}\n\n${pageLine(passage)}`;
    text += passage.text;
  }
  const close = passages[end]?.close;
  return close ? `${text.trimEnd()}\n${close}` : text.trimEnd();
}

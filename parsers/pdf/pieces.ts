// A PDF has only runs of text at positions. These are joined into pieces: a line of a paragraph, or of a table's cell.
import type { TextItem } from 'pdfjs-dist/types/src/display/api';

/** Measured along and across the direction of writing, so that turned pages and vertical text need no other code. */
export interface Line {
  text: string;
  start: number;
  end: number;
  /** Grows from one line to the next. */
  depth: number;
  size: number;
  /** Where gaps wider than a space divide it. In a table they may be between cells. */
  parts?: Line[];
}

export type Run = Pick<TextItem, 'str' | 'dir' | 'transform' | 'width' | 'height'>;

// In font sizes.
const PIECE_GAP = 0.9;
export const CELL_GAP = 1.5;
const PART_GAP = 0.45;
const WORD_GAP = 0.15;
const OVERPRINT = 0.15;

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u30ff\uff00-\uffef]/u;
export const LIST_ITEM = /^(?:[•◦▪■●‣*–—\uf0b7-]|\(?(?:\d{1,3}|[a-z])[.)])\s/;

export const overlapOf = (a: Pick<Line, 'start' | 'end'>, b: Pick<Line, 'start' | 'end'>): number =>
  Math.min(a.end, b.end) - Math.max(a.start, b.start);
export const gapOf = (a: Line, b: Line): number => -overlapOf(a, b) / Math.max(a.size, b.size);
export const areLevel = (a: Line, b: Line): boolean => Math.abs(a.depth - b.depth) <= Math.max(a.size, b.size) * 0.6;

function place({ str, dir, transform, width, height }: Run): Line {
  const [a, b, c, d, x, y] = transform as [number, number, number, number, number, number];
  const angle = Math.atan2(b, a) - (dir === 'ttb' ? Math.PI / 2 : 0);
  const start = x * Math.cos(angle) + y * Math.sin(angle);
  const depth = x * Math.sin(angle) - y * Math.cos(angle);
  return { text: str, start, end: start + (dir === 'ttb' ? height : width), depth, size: Math.hypot(c, d) };
}

/** Text is made bold by printing it again a hair to the side. */
function withoutOverprints(runs: Line[]): Line[] {
  const seen = new Map<string, Line[]>();
  return runs.filter((run) => {
    if (!run.text.trim()) return true;
    const band = Math.round(run.depth / 4);
    const reach = Math.min(run.size * OVERPRINT, (run.end - run.start) / 2);
    const isCopy = [band - 1, band, band + 1].some((each) =>
      seen
        .get(`${each} ${run.text}`)
        ?.some(({ start, depth }) => Math.abs(start - run.start) <= reach && Math.abs(depth - run.depth) <= reach),
    );
    if (!isCopy) seen.set(`${band} ${run.text}`, [...(seen.get(`${band} ${run.text}`) ?? []), run]);
    return !isCopy;
  });
}

export function extend(line: Line, run: Line, seam: string): void {
  if (run.text.length > line.text.length) Object.assign(line, { size: run.size, depth: run.depth });
  line.text += seam + run.text;
  line.start = Math.min(line.start, run.start);
  line.end = Math.max(line.end, run.end);
}

/** In the file's own order. */
export function piecesOf(runs: Run[]): Line[] {
  const pieces: Line[] = [];
  let spaced = false;
  for (const run of withoutOverprints(runs.map(place))) {
    const piece = pieces.at(-1);
    if (!run.text.trim()) {
      spaced ||= run.text !== '';
      continue;
    }
    const isMarker = piece && LIST_ITEM.test(`${piece.text.replace(/\s/g, '_')} `) && /^\p{L}/u.test(run.text);
    if (!piece || !areLevel(piece, run) || gapOf(piece, run) > (isMarker ? CELL_GAP * 2 : PIECE_GAP))
      pieces.push({ ...run });
    else {
      // Raised or lowered text is set off, or a footnote mark would turn 10 into 102.
      const joinsDigits =
        Math.abs(run.depth - piece.depth) > piece.size * 0.15 && /\d$/.test(piece.text) && /^\d/.test(run.text);
      const raised = run.depth < piece.depth ? '^' : '_';
      const seam = spaced || gapOf(piece, run) > WORD_GAP ? ' ' : joinsDigits ? raised : '';
      const part = piece.parts?.at(-1);
      if (!isMarker && gapOf(piece, run) > PART_GAP) piece.parts = [...(piece.parts ?? [{ ...piece }]), { ...run }];
      else if (part) extend(part, run, seam);
      extend(piece, run, seam);
    }
    spaced = false;
  }
  return pieces;
}

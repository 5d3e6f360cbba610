// A PDF has no paragraphs, only runs of text at positions. This puts them back together, in the file's own order.
import type { TextItem } from 'pdfjs-dist/types/src/display/api';

/** Measured along and across the direction of writing, so that turned pages and vertical text need no other code. */
interface Line {
  text: string;
  start: number;
  end: number;
  /** Grows from one line to the next. */
  depth: number;
  size: number;
}

type Run = Pick<TextItem, 'str' | 'dir' | 'transform' | 'width' | 'height'>;

// In font sizes.
const CELL_GAP = 1.5;
const WORD_GAP = 0.15;
const MAX_LINE_PITCH = 2.6;
const HEADING_SIZE = 1.15;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u30ff\uff00-\uffef]/u;
const DOT_LEADER = /(?: ?\.){5,} ?/g;
const LIST_ITEM = /^(?:[•◦▪■●‣*–—-]|\(?(?:\d{1,3}|[a-z])[.)])\s/;

function place({ str, dir, transform, width, height }: Run): Line {
  const [a, b, c, d, x, y] = transform as [number, number, number, number, number, number];
  const angle = Math.atan2(b, a) - (dir === 'ttb' ? Math.PI / 2 : 0);
  const start = x * Math.cos(angle) + y * Math.sin(angle);
  const depth = x * Math.sin(angle) - y * Math.cos(angle);
  return { text: str, start, end: start + (dir === 'ttb' ? height : width), depth, size: Math.hypot(c, d) };
}

function linesOf(runs: Run[]): Line[] {
  const lines: Line[] = [];
  let spaced = false;
  for (const run of runs.map(place)) {
    const line = lines.at(-1);
    if (!run.text.trim()) {
      spaced ||= run.text !== '';
      continue;
    }
    const size = Math.max(run.size, line?.size ?? 0);
    if (!line || Math.abs(run.depth - line.depth) > size * 0.6) {
      lines.push(run);
    } else {
      const gap = Math.max(run.start - line.end, line.start - run.end) / size;
      // Raised or lowered text is set off, or a footnote mark would turn 10 into 102.
      const joinsDigits =
        Math.abs(run.depth - line.depth) > size * 0.15 && /\d$/.test(line.text) && /^\d/.test(run.text);
      if (gap > CELL_GAP && !LIST_ITEM.test(`${line.text.replace(/\s/g, '_')} `)) line.text += '\t';
      else if (spaced || gap > WORD_GAP) line.text += ' ';
      else if (joinsDigits) line.text += run.depth < line.depth ? '^' : '_';
      if (run.text.length > line.text.length) Object.assign(line, { size: run.size, depth: run.depth });
      line.text += run.text;
      line.start = Math.min(line.start, run.start);
      line.end = Math.max(line.end, run.end);
    }
    spaced = false;
  }
  return lines.map((line) => ({ ...line, text: line.text.replace(DOT_LEADER, '\t') }));
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
}

function paragraphsOf(lines: Line[]): Line[][] {
  const pitches = lines.map((line, index) => (line.depth - (lines[index - 1]?.depth ?? line.depth)) / line.size);
  const usualPitch = quantile(
    pitches.filter((pitch) => pitch > 0.8 && pitch < MAX_LINE_PITCH),
    0.25,
  );
  const paragraphs: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const pitch = pitches[index] ?? 0;
    const sameSize = Math.abs(line.size / (lines[index - 1]?.size ?? 0) - 1) < 0.1;
    if (sameSize && pitch > 0 && pitch <= usualPitch * 1.15) paragraphs.at(-1)?.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

/** Whether a line ended only because the next word did not fit. */
function wraps(line: Line, next: Line, width: number): boolean {
  if (line.text.includes('\t') || next.text.includes('\t') || LIST_ITEM.test(next.text)) return false;
  const word = UNSPACED.test(next.text.charAt(0)) ? 2 : next.text.search(/\s|$/) + 1;
  const wordWidth = ((next.end - next.start) * word) / next.text.length;
  // The lines of a list or an address are all short, which says nothing of where the margin is.
  return width > line.size * 12 && line.end - line.start + wordWidth + line.size * 2 > width;
}

function joinLines(lines: Line[]): string {
  const width = lines.reduce((widest, { start, end }) => Math.max(widest, end - start), 0);
  const joined = lines.map((line, index) => {
    const next = lines[index + 1];
    if (!next) return line.text;
    if (!wraps(line, next, width)) return `${line.text}\n`;
    if (/(?:^|[\s(])\p{L}+\p{Ll}[-\u00ad\u2010]$/u.test(line.text) && /^\p{Ll}/u.test(next.text))
      return line.text.slice(0, -1);
    const unspaced =
      /\S-$/.test(line.text) || (UNSPACED.test(line.text.slice(-1)) && UNSPACED.test(next.text.charAt(0)));
    return unspaced ? line.text : `${line.text} `;
  });
  return joined.join('');
}

/** One page's text: paragraphs, headings as in Markdown, and a tab between the cells of a row. */
export function layOut(runs: Run[]): string {
  const lines = linesOf(runs);
  const bodySize = quantile(
    lines.flatMap(({ text, size }) => Array<number>(Math.ceil(text.length / 10)).fill(size)),
    0.5,
  );
  const paragraphs = paragraphsOf(lines).map((paragraph) => {
    const text = joinLines(paragraph);
    const isHeading =
      text.length < 150 && paragraph.length < 4 && paragraph.every(({ size }) => size > bodySize * HEADING_SIZE);
    return isHeading ? `## ${text.replace(/\s+/g, ' ')}` : text;
  });
  return paragraphs.join('\n\n');
}

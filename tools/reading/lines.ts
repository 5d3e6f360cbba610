import { clip } from '@/lib/text';
import { countTokens } from './tokens';

/** How good a place is to cut the text, from worst to best. */
export const Seam = { word: 0, line: 1, paragraph: 2, section: 3 } as const;
export type Seam = (typeof Seam)[keyof typeof Seam];

/** What a reader needs who starts at some place in the text. */
export interface Place {
  seam: Seam;
  /** The headings above it, outermost first. */
  headings: string[];
  /** The header of the table, or the fence of the code, that it lies in. */
  reopen: string;
  /** What must end text that is cut just before it. */
  close: string;
}

export interface Line extends Place {
  text: string;
  isHeading: boolean;
}

const HEADING = /^(#{1,6}) +(\S.*)/;
const FENCE = /^([ \t>]*)(`{3,}(?=[^`]*$)|~{3,})/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const MAX_HEADING_LENGTH = 80;

function* splitLines(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    yield text.slice(start, end);
    start = end;
  }
}

/** The lines of Markdown, with their line ends. A header or fence that costs over `maxRepeated` tokens is not repeated. */
export function* markdownLines(markdown: string, maxRepeated: number): Generator<Line> {
  const repeatable = (text: string): string => (countTokens(text) <= maxRepeated ? text : '');
  const outline: string[] = [];
  let headings: string[] = [];
  let code: { fence: string; reopen: string; close: string } | undefined;
  let tableHeader = '';
  let previous = '';

  for (const text of splitLines(markdown)) {
    if (code) {
      const closes = text.replace(/^[\s>]+/, '').startsWith(code.fence) && /^[\s>`~]+$/.test(text);
      yield {
        text,
        headings,
        reopen: code.reopen,
        close: code.close,
        isHeading: false,
        seam: closes ? Seam.word : Seam.line,
      };
      if (closes) code = undefined;
      continue;
    }

    const [, hashes, title] = HEADING.exec(text) ?? [];
    if (hashes && title) {
      outline.length = hashes.length - 1;
      outline.push(clip(title.trim(), MAX_HEADING_LENGTH));
      headings = outline.filter(Boolean);
    }
    if (hashes || !text.includes('|')) tableHeader = '';
    const isRule = !tableHeader && previous.includes('|') && TABLE_RULE.test(text);
    const [, indent, fence] = FENCE.exec(text) ?? [];

    let seam: Seam = Seam.line;
    if (hashes) seam = Seam.section;
    else if (isRule || !text.trim()) seam = Seam.word;
    else if (fence || !previous.trim()) seam = Seam.paragraph;
    yield { text, headings, reopen: tableHeader, close: '', isHeading: Boolean(hashes), seam };

    if (isRule) tableHeader = repeatable(previous + text);
    if (fence) {
      const close = repeatable(`${indent}${fence}`);
      code = { fence, close, reopen: close && (repeatable(text) || `${close}\n`) };
      tableHeader = '';
    }
    previous = text;
  }
}

/** The lines of a CSV or TSV file, whose first line names the columns. */
export function* tableLines(table: string, maxRepeated: number): Generator<Line> {
  let header: string | undefined;
  for (const text of splitLines(table)) {
    yield { text, headings: [], reopen: header ?? '', close: '', isHeading: false, seam: Seam.line };
    header ??= countTokens(text) <= maxRepeated ? text : '';
  }
}

import { Lexer, type MarkedToken, Tokenizer, type Tokens } from 'marked';

const LOOSE_CITATION = /^\[([^[\]\n]{0,300})\]\((\S{1,2000}) +["“„«]([^\n]{1,1000}?)["”“»]\)/;

/** Models put curly quotes around a quotation, and bare ones inside it. Such a citation must be checked too. */
class CitationTokenizer extends Tokenizer {
  override link(source: string): Tokens.Link | Tokens.Image | undefined {
    const strict = super.link(source);
    const loose = strict ? null : LOOSE_CITATION.exec(source);
    if (!loose) return strict;
    const [raw, text = '', href = '', title] = loose;
    return { type: 'link', raw, href, title, text, tokens: [{ type: 'text', raw: text, text }] };
  }
}

function lex(text: string): MarkedToken[] {
  try {
    return Lexer.lex(text, { gfm: true, breaks: true, tokenizer: new CitationTokenizer() }) as MarkedToken[];
  } catch {
    // Thousands of nested quotes overflow the lexer's stack, and the chat must still open.
    return [{ type: 'html', raw: text, text, block: true, pre: false }];
  }
}

export interface Blocks {
  /** The text of the `settled` blocks, which nothing that follows can change. */
  settledText: string;
  settled: MarkedToken[];
  openText: string;
  open: MarkedToken[];
}

export const NO_BLOCKS: Blocks = { settledText: '', settled: [], openText: '', open: [] };

const LONG_BLOCK = 4000;

/** The blocks of a text that has grown since `previous`. Settled blocks keep their identity and are not read again. */
export function readBlocks(source: string, previous: Blocks = NO_BLOCKS): Blocks {
  const text = source.replace(/\r\n?/g, '\n');
  const base = text.startsWith(previous.settledText) ? previous : NO_BLOCKS;
  const tail = text.slice(base.settledText.length);

  // One endless table or listing is read again only when it has grown by a share, so the total stays linear.
  const known = base.openText.length;
  if (known > LONG_BLOCK && tail.length < known * 1.02 && tail.startsWith(base.openText)) return base;

  const tokens = lex(tail);
  // The last block may yet join the one before it: "2" becomes the next item of a list.
  const starts = tokens.flatMap((token, index) => (token.type === 'space' ? [] : [index]));
  const finished = tokens.slice(0, starts.at(-2) ?? 0);
  const finishedText = finished.map((token) => token.raw).join('');
  if (finished.length === 0 || !tail.startsWith(finishedText)) return { ...base, openText: tail, open: tokens };
  return {
    settledText: text.slice(0, base.settledText.length + finishedText.length),
    settled: [...base.settled, ...finished],
    openText: tail.slice(finishedText.length),
    open: tokens.slice(finished.length),
  };
}

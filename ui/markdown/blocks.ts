// Reads a streaming text so that the work for each piece does not grow with what came before it.
import { lex, type MarkdownToken } from './lex';

export interface Blocks {
  /** The text of the `settled` blocks, which nothing that follows can change. */
  settledText: string;
  settled: MarkdownToken[];
  /** The fence or the table's head that opens a block again, if its start has been settled. */
  reopening: string;
  openText: string;
  open: MarkdownToken[];
}

export const NO_BLOCKS: Blocks = { settledText: '', settled: [], reopening: '', openText: '', open: [] };

const LONG_BLOCK = 8000;
/** What a cut leaves open, so that a closing fence is never all that remains. */
const KEPT_OPEN = 200;

// Several times quicker than `startsWith` on a long text.
const beginsWith = (text: string, start: string): boolean => text.slice(0, start.length) === start;

const rawOf = (tokens: { raw: string }[]): string => tokens.map(({ raw }) => raw).join('');

/** Where a long listing, table or list can be cut in two, and what its second part must then begin with. */
function cutOf(token: MarkdownToken | undefined): { at: number; reopening: string } | undefined {
  if (!token || token.raw.length < LONG_BLOCK) return undefined;
  const { raw } = token;
  if (token.type === 'list') {
    const start = rawOf(token.items.slice(0, -2));
    return start.endsWith('\n') && raw.startsWith(start) ? { at: start.length, reopening: '' } : undefined;
  }
  const openingLines = token.type === 'table' ? 2 : token.type === 'code' && !token.codeBlockStyle ? 1 : 0;
  const reopening = `${raw.split('\n', openingLines).join('\n')}\n`;
  const at = raw.lastIndexOf('\n', raw.length - KEPT_OPEN) + 1;
  return openingLines > 0 && at > reopening.length ? { at, reopening } : undefined;
}

/**
 * The blocks of a text that has grown since `previous`. Settled blocks keep their identity and are not read again.
 * A very long block is shown as several while it grows. A text that is read at one go is never cut.
 */
export function readBlocks(source: string, previous: Blocks = NO_BLOCKS): Blocks {
  const text = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
  const base = beginsWith(text, previous.settledText) ? previous : NO_BLOCKS;
  const tail = base.reopening + text.slice(base.settledText.length);

  // What cannot be cut, such as one endless paragraph, is read again only when it has grown by a share.
  const known = base.openText.length;
  if (known > LONG_BLOCK && tail.length < known * 1.02 && beginsWith(tail, base.openText)) return base;

  const tokens = lex(tail);
  const settle = (finished: MarkdownToken[], length: number, reopening: string, open?: MarkdownToken[]): Blocks => {
    const openText = reopening + tail.slice(length);
    return {
      settledText: text.slice(0, base.settledText.length + length - base.reopening.length),
      settled: base.settled.concat(finished),
      reopening,
      openText,
      open: open ?? lex(openText),
    };
  };

  const starts = tokens.flatMap((token, index) => (token.type === 'space' ? [] : [index]));
  const last = starts.at(-1) ?? 0;
  const cut = base === NO_BLOCKS ? undefined : cutOf(tokens[last]);
  // The last block may yet join the one before it: "2" becomes the next item of a list.
  const finished = tokens.slice(0, cut ? last : (starts.at(-2) ?? 0));
  const head = rawOf(finished) + (tokens[last]?.raw.slice(0, cut?.at ?? 0) ?? '');
  if (head === '' || !beginsWith(tail, head)) return { ...base, openText: tail, open: tokens };
  return cut
    ? settle(lex(head), head.length, cut.reopening)
    : settle(finished, head.length, '', tokens.slice(finished.length));
}

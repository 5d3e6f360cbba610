import { Lexer, type MarkedToken, Tokenizer, type Tokens } from 'marked';
import { FORMULAS, type FormulaToken, mayHoldFormulas, nextBlockFormula } from './formulas';

export type MarkdownToken = MarkedToken | FormulaToken;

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

class AnswerTokenizer extends CitationTokenizer {
  /** A star between two figures multiplies them. */
  override emStrong(source: string, masked: string, before = ''): Tokens.Em | Tokens.Strong | undefined {
    const multiplies = /[\d)%]/.test(before)
      ? /^\*+[\d($]|^\*[a-z]/.test(source)
      : /\w/.test(before) && /^\*[\w(]/.test(source);
    return multiplies ? undefined : super.emStrong(source, masked, before);
  }
}

class FormulaTokenizer extends AnswerTokenizer {
  /** A lone "=" between two matrices underlines no heading. */
  override lheading(source: string): Tokens.Heading | undefined {
    const formula = nextBlockFormula(source);
    return super.lheading(formula === undefined ? source : source.slice(0, formula));
  }
}

export function lex(text: string): MarkdownToken[] {
  // The lexer is quicker without extensions.
  const dialect = mayHoldFormulas(text)
    ? { tokenizer: new FormulaTokenizer(), extensions: FORMULAS }
    : { tokenizer: new AnswerTokenizer() };
  try {
    return Lexer.lex(text, { gfm: true, breaks: true, ...dialect }) as MarkdownToken[];
  } catch {
    // Thousands of nested quotes overflow the lexer's stack, and the chat must still open.
    return [{ type: 'html', raw: text, text, block: true, pre: false }];
  }
}

// Finds TeX in Markdown. The same marks also stand for prices, shell variables and escaped brackets.
import type { MarkedOptions, Token } from 'marked';

export interface FormulaToken {
  type: 'formula';
  raw: string;
  tex: string;
  display: boolean;
}

// No formula holds a blank line or a code span, so an opening mark that is never closed costs little.
const BODY = '((?:(?!\\n\\s*\\n)(?:\\\\[^`]|[^\\\\`])){1,4000}?)';
const BRACKETS = new RegExp(`^\\\\\\[${BODY}\\\\\\]`);
const PARENTHESES = new RegExp(`^\\\\\\(${BODY}\\\\\\)`);
const TWO_DOLLARS = new RegExp(`^\\$\\$(?!\\$)${BODY}\\$\\$(?!\\$)`);
/** Pandoc's rule: no space inside either mark and no digit after the second. Nor a letter here, for `$HOME/$USER`. */
const ONE_DOLLAR = /^\$(?!\s)((?:\\.|[^\\$`\n]){1,500})(?<!\s)\$(?![\w${(])/;

/** `\[1\]` and `\[citation needed\]` are escaped brackets. */
const isBracketedText = (tex: string): boolean => !/^\s|[\\^_=+<>{(/*]/.test(tex);
/** "$$ or maybe $$" rates restaurants. */
const isProse = (tex: string): boolean => !/[\\^_=+<>{]/.test(tex) && /\p{L}{3}/u.test(tex);

const KINDS: { pattern: RegExp; display: boolean; unless?(tex: string): boolean }[] = [
  { pattern: BRACKETS, display: true, unless: isBracketedText },
  { pattern: PARENTHESES, display: false },
  { pattern: TWO_DOLLARS, display: true, unless: isProse },
  { pattern: ONE_DOLLAR, display: false },
];

function formulaAt(source: string): FormulaToken | undefined {
  for (const { pattern, display, unless } of KINDS) {
    const [raw, tex] = pattern.exec(source) ?? [];
    if (raw && tex && !unless?.(tex)) return { type: 'formula', raw, tex: tex.trim(), display };
  }
  return undefined;
}

function inline(source: string, before: Token[]): FormulaToken | undefined {
  const isCurrency = source.startsWith('$') && /[\w$]/.test(before.at(-1)?.raw.at(-1) ?? '');
  return isCurrency ? undefined : formulaAt(source);
}

/** On lines of its own, where a line such as "- b" or "=" must not be taken for a list or a heading. */
function block(source: string): FormulaToken | undefined {
  const [indent = ''] = /^ {0,3}/.exec(source) ?? [];
  const formula = formulaAt(source.slice(indent.length));
  const [end] = (formula?.display && /^[ \t]*(?:\n|$)/.exec(source.slice(indent.length + formula.raw.length))) || [];
  return formula && end !== undefined ? { ...formula, raw: indent + formula.raw + end } : undefined;
}

/** Where a formula interrupts the paragraph that `source` begins with. */
export function nextBlockFormula(source: string): number | undefined {
  for (const { 1: opening, index } of source.matchAll(/\n(?:\s*\n|(?=( {0,3}(?:\$\$|\\\[))))/g)) {
    if (!opening) break;
    if (block(source.slice(index + 1))) return index + 1;
  }
  return undefined;
}

export const mayHoldFormulas = (text: string): boolean => /\$|\\[([]/.test(text);

export const FORMULAS: MarkedOptions['extensions'] = {
  renderers: {},
  childTokens: {},
  block: [block],
  inline: [inline],
  startBlock: [nextBlockFormula],
  // Plain text stops at a backslash by itself.
  startInline: [(source) => source.indexOf('$')],
};

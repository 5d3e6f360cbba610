/** The CSS highlight that marks a quotation in its page. */
export const QUOTE_HIGHLIGHT = 'sidehand-quote';

/** What the injected script leaves in the extension's own world of a page. */
export interface QuoteWorld {
  highlightQuote?(quote: string): boolean;
}

/** The stretches of a quotation that should each stand unbroken in the page, without the Markdown they were read in. */
export function piecesOfQuote(quote: string): string[] {
  return quote
    .split(/\[?(?:…|\.{3})\]?|[|\n]/)
    .map((piece) => piece.replace(/^\s*(?:[#>-]+|\d+\.)\s|\*\*|`/g, '').trim())
    .filter((piece) => /[\p{L}\p{N}]/u.test(piece));
}

// Finds a quotation in a text word by word, so that "5" is never found in "15", nor "legal" in "illegal".

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`;
// With its sign, its groups of thousands and its fraction.
const NUMBER =
  '(?:(?<![\\p{L}\\d%])-\\p{Sc}?)?(?:(?<![\\p{L}\\d.])\\.)?(?:\\d{1,3}(?: \\d{3})+(?!\\d)|\\d+)(?:[.,:]\\d+)*';
// "can't" and "non-toxic" are one word each; a possessive ending is not part of the word.
const WORD = `${LETTERS}(?:(?:-|'(?!s\\b))${LETTERS})*`;
const TOKEN = new RegExp(`${NUMBER}|${WORD}|[^\\s']`, 'gu');

function wordsOf(text: string): string[] {
  const plain = text
    .replace(/["'`´‘’‚‛“”„‟«»‹›「」『』ʼ]/g, (mark) => (mark === '`' ? '' : "'"))
    // Not for superscripts and fractions: 10² is not 102.
    .replace(/\P{No}+/gu, (run) => run.normalize('NFKC'))
    .toLowerCase()
    .replace(/\\(?=[\p{P}\p{S}])|\p{Cf}/gu, '')
    .replace(/^[ \t]*(?:(?:#{1,6}|[-+*>])[ \t]+)+|^[ \t:-]*\|[ \t|:-]*$/gm, '')
    .replace(/~~|_|(?<![\d*])\*+|\*+(?![\d*])/g, '')
    .replace(/[\s|]+/g, ' ')
    .replace(/(?<=\p{L})[—–](?=\p{L})/gu, ' - ')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/(?<=\p{L})- (?=\p{L})/gu, '-');
  return (plain.match(TOKEN) ?? []).map((word) => word.replaceAll(' ', ''));
}

/** A text made ready for many searches. */
export interface Searchable {
  words: string;
  pages: { page: number; from: number }[];
}

function searchable(text: string): Searchable {
  const [opening = '', ...marked] = text.split(/^\[Page (\d+)\]$/m);
  const spaced = (part: string): string => wordsOf(part).reduce((all, word) => `${all}${word} `, '');
  let words = ` ${spaced(opening)}`;
  const pages: Searchable['pages'] = [];
  for (let index = 0; index < marked.length; index += 2) {
    const page = Number(marked[index]);
    // A sentence can run on to the next page, but not into a passage from elsewhere.
    if (pages.at(-1)?.page !== page - 1) words += '\n ';
    pages.push({ page, from: words.length - 1 });
    words += spaced(marked[index + 1] ?? '');
  }
  return { words, pages };
}

/** A hyphen at the end of a line may or may not belong to the word, so such a text is read both ways. */
export function searchablesOf(text: string): Searchable[] {
  return [...new Set([text, text.replace(/(?<=\p{L})-\n(?=\p{L})/gu, '')])].map(searchable);
}

const isPause = (word: string): boolean => /^[.,;:!?。、]$/.test(word);

/** Where the quotation stands, ignoring spacing, case, quote style, Markdown marks and the stops at its ends. */
export function findQuotation(texts: Searchable[], quotation: string): { page?: number } | undefined {
  const all = wordsOf(quotation);
  const wanted = all.slice(
    all.findIndex((word) => !isPause(word)),
    all.findLastIndex((word) => !isPause(word)) + 1,
  );
  if (!wanted.some((word) => /[\p{L}\p{N}]/u.test(word))) return undefined;
  for (const { words, pages } of texts) {
    const at = words.indexOf(` ${wanted.join(' ')} `);
    if (at >= 0) return { page: pages.findLast(({ from }) => from <= at)?.page };
  }
  return undefined;
}

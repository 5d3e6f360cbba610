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

const FOOTNOTE_MARK =
  /(?<=\S)(?:\[(?:\d{1,3}|[a-z]|note \d+|citation needed)\]|(?<!\d)\^\d{1,3}|(?<=\p{L}{3}\p{P}?)[⁰¹²³⁴-⁹]+)/gu;

/** A hyphen at the end of a line may or may not belong to the word, and a footnote's mark may be passed over. */
export function searchablesOf(text: string): Searchable[] {
  const readings = [text, text.replace(/(?<=\p{L})-\n(?=\p{L})/gu, '')];
  return [...new Set([...readings, ...readings.map((each) => each.replace(FOOTNOTE_MARK, ''))])].map(searchable);
}

const isPause = (word: string): boolean => /^[.,;:!?。、]$/.test(word);

function phraseOf(piece: string): string[] {
  const all = wordsOf(piece);
  const wanted = all.slice(
    all.findIndex((word) => !isPause(word)),
    all.findLastIndex((word) => !isPause(word)) + 1,
  );
  return wanted.some((word) => /[\p{L}\p{N}]/u.test(word)) ? [` ${wanted.join(' ')} `] : [];
}

/** How far apart the pieces on either side of an ellipsis may stand. */
const MOST_SKIPPED = 2000;
/** An ellipsis must not swallow the word that denies what follows it. */
const DENIAL_AT_END =
  / (?:not|no|never|cannot|\S+n't|не|нет|ни|[不没未非无]) (?:[^\s.,;!?。，] |[^\s.,;!?。，]\S+ ){0,3}$/;

function startsOf(words: string, [first, ...rest]: string[]): number[] {
  const starts: number[] = [];
  for (let at = first ? words.indexOf(first) : -1; first && at >= 0; at = words.indexOf(first, at + 1)) {
    let end = at + first.length - 1;
    const follows = (phrase: string): boolean => {
      const ahead = words.slice(end, end + MOST_SKIPPED + phrase.length);
      const skipped = ahead.indexOf(phrase);
      end += skipped + phrase.length - 1;
      return skipped >= 0 && !DENIAL_AT_END.test(ahead.slice(0, skipped + 1));
    };
    if (rest.every(follows)) starts.push(at);
  }
  return starts;
}

/** Each place where the quotation stands, ignoring spacing, case, quote style, Markdown marks and the stops at its ends. */
export function findQuotation(texts: Searchable[], quotation: string): { page?: number }[] {
  const ways = [phraseOf(quotation), quotation.split(/\[?(?:…|\.{3})\]?/).flatMap(phraseOf)];
  return texts.flatMap(({ words, pages }) =>
    ways
      .flatMap((phrases) => startsOf(words, phrases))
      .map((at) => ({ page: pages.findLast(({ from }) => from <= at)?.page })),
  );
}

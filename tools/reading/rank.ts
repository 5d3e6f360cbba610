import MiniSearch from 'minisearch';
import { fold } from '@/lib/fold';
import { eachPaced } from './pace';

export interface Ranking {
  /** Indexes of the texts that match, the best first. */
  best: number[];
  /** The query's words that no text has in any form. */
  missing: string[];
}

/** A text that scores under this share of the best one matched only the query's commonest words. */
const MIN_SHARE_OF_BEST = 0.15;
/** Written without spaces, or with articles and prepositions joined to the front of a word. */
export const NO_WORD_START =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** What the forms of a word share. Cutting the ending by length needs no grammar, so it serves every language. */
function stemOf(word: string): string {
  if (/[^\p{L}\p{M}]/u.test(word)) return word;
  if (/\p{sc=Han}|\p{sc=Hangul}/u.test(word)) return word.slice(0, Math.max(2, word.length - 1));
  const bare = word.replace(/^(?:ال|ה)(?=...)/, '');
  const shortest = /\p{sc=Cyrillic}|\p{sc=Greek}/u.test(bare) || /^...s$/.test(bare) ? 3 : 4;
  return bare.slice(0, Math.max(shortest, Math.ceil(bare.length * 0.6)));
}

export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds a word as it was typed, and in its other forms. */
function patternsOf(word: string): { exact: RegExp; loose: RegExp } {
  if (/^(?:\d+|\d{1,3}(?:,\d{3})+)$/.test(word)) {
    // However its thousands are set apart.
    const groups = word.replaceAll(',', '').replace(/\B(?=(?:\d{3})+$)/g, "[,. '’]?");
    const exact = new RegExp(`(?<!\\d)${groups}(?!\\d)`, 'g');
    return { exact, loose: exact };
  }
  const stem = stemOf(word);
  if (NO_WORD_START.test(word))
    return { exact: new RegExp(literally(word), 'gu'), loose: new RegExp(literally(stem), 'gu') };
  const same = /\d/.test(word) && !/\p{L}/u.test(word) ? '\\d' : '[\\d\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]';
  // The look-behind comes second, so that the engine can skip ahead to the literal.
  const starting = (text: string): string => `${literally(text)}(?<!${same}${literally(text)})`;
  const exact = new RegExp(`${starting(word)}(?!${same})`, 'gu');
  if (stem.length < 3 || /\d/.test(stem)) return { exact, loose: exact };
  // A longer word may also end a compound, as "Frist" does "Kündigungsfrist".
  const inCompound = word.length >= 5 ? `|${literally(word)}` : '';
  const ending = `${same}{0,${word.length - stem.length + 3}}(?!${same})`;
  return { exact, loose: new RegExp(`${starting(stem)}${ending}${inCompound}`, 'gu') };
}

function wordsOf(query: string): string[] {
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(query)];
  const words = segments.map(({ segment }) => segment).filter((segment) => /[\p{L}\p{N}\p{S}]/u.test(segment));
  return [...new Set(words)];
}

/**
 * Ranks texts by BM25. The index serves one query, so it holds that query's words alone:
 * a document of many megabytes is scanned, never segmented.
 */
export async function rank(texts: string[], query: string, signal: AbortSignal): Promise<Ranking> {
  const words = wordsOf(query).map((typed) => ({ typed, ...patternsOf(fold(typed) || typed), found: false }));
  const phrase = fold(query)
    .trim()
    .replace(/^["“«]|["”»]$/g, '');
  // Other words are not indexed, so lengths are unknown (`b`); passages are much of a size anyway.
  const index = new MiniSearch({ fields: ['terms'], searchOptions: { bm25: { k: 1.2, b: 0, d: 0.5 } } });

  await eachPaced(texts.entries(), signal, ([id, text]) => {
    const folded = fold(text);
    let terms = words.length > 1 && folded.includes(phrase) ? 'phrase ' : '';
    for (const [number, word] of words.entries()) {
      const forms = folded.match(word.loose)?.length ?? 0;
      if (forms === 0) continue;
      word.found = true;
      terms += `form${number} `.repeat(forms) + (folded.search(word.exact) < 0 ? '' : `exact${number} `);
    }
    index.add({ id, terms });
  });

  const hits = index.search(`phrase ${words.map((_, number) => `form${number} exact${number}`).join(' ')}`, {
    boostTerm: (term) => (term.startsWith('exact') ? 0.3 : 1),
  });
  // MiniSearch multiplies by the number of terms matched, which would let "what is the" outweigh one rare word.
  const scored = hits.map(({ id, score, queryTerms }) => ({ id: id as number, score: score / queryTerms.length }));
  scored.sort((a, b) => b.score - a.score || a.id - b.id);
  const floor = (scored[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
  return {
    best: scored.filter(({ score }) => score >= floor).map(({ id }) => id),
    missing: words.filter(({ found }) => !found).map(({ typed }) => typed),
  };
}

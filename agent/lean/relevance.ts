import { fold } from '@/lib/fold';
import { cuesIn } from './cues';

const STEM = 4;
/** The words of which any question is made. */
const FRAME = new Set(
  `the and for how who why was are can you did its has any not что как где кто это для what what's when where which does much many long this that these there here have will would could should about with
  from tell please page site says according сколько когда какой какая какие этой этом странице сайте написано 什么 多少 这个 页面`.split(
    /\s+/,
  ),
);

/** The words that say what a question is about: names, figures, and all that are neither short nor part of its frame. */
export function keywordsOf(question: string): string[] {
  const segments = [...new Intl.Segmenter('und', { granularity: 'word' }).segment(question.trim())];
  return segments
    .filter(
      ({ segment, index }) =>
        segment.length >= (/\p{sc=Han}|\d/u.test(segment) || (index > 0 && /^\p{Lu}/u.test(segment)) ? 2 : 3),
    )
    .map(({ segment }) => segment)
    .filter((word) => /[\p{L}\d]/u.test(word) && !FRAME.has(word.toLowerCase()));
}

/**
 * Whether a page that was read on a guess is worth showing. Beside text on something else, the smallest models
 * cannot say who wrote Hamlet.
 */
export function bearsOn(question: string, text: string): boolean {
  const cues = cuesIn(question);
  if (cues.has('page') || cues.has('site') || cues.has('whole') || cues.has('goesOn')) return true;
  const folded = fold(text);
  const isThere = (word: string): boolean => folded.includes(fold(word).slice(0, STEM));
  const words = keywordsOf(question);
  const names = words.filter((word) => /^\p{Lu}/u.test(word) && !question.trimStart().startsWith(word));
  return words.some(isThere) && names.every(isThere);
}

import { fold } from '@/lib/fold';
import { cuesIn } from './cues';

const STEM = 4;

/**
 * Whether a page that was read on a guess is worth showing. Beside text on something else, the smallest models
 * cannot say who wrote Hamlet.
 */
export function bearsOn(question: string, text: string): boolean {
  const cues = cuesIn(question);
  if (cues.has('page') || cues.has('site') || cues.has('whole') || cues.has('goesOn')) return true;
  const folded = fold(text);
  const isThere = (word: string): boolean => folded.includes(fold(word).slice(0, STEM));
  const words = [...new Intl.Segmenter('und', { granularity: 'word' }).segment(question)]
    .map(({ segment }) => segment)
    .filter((word) => word.length >= (/\p{sc=Han}/u.test(word) ? 2 : STEM));
  const names = words.filter((word) => /^\p{Lu}/u.test(word) && !question.trimStart().startsWith(word));
  return words.some(isThere) && names.every(isThere);
}

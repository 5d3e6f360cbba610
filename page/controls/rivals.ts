import { wordsIn } from '@/lib/text';
import type { Target } from '@/schema/acting/acting';
import type { Control } from './items';

/** What a recipe must know of the other controls, to tell whether this one's name alone picked it. */
export function rivalsOf(element: unknown, listed: Control[]): Pick<Target, 'twin' | 'shares'> {
  const own = listed.find((each) => each.element === element);
  if (!own) return {};
  const names = listed.flatMap((each) => (each !== own && each.role === own.role ? each.name : []));
  const twin = names.includes(own.name) || undefined;
  if (!/radio|checkbox|switch/.test(own.role)) return { twin };
  const words = wordsIn(own.name);
  const shared = names.map(wordsIn).map((other) => words.flatMap((word, place) => (other.includes(word) ? place : [])));
  return { twin, shares: [...new Map(shared.map((places) => [places.join(), places])).values()] };
}

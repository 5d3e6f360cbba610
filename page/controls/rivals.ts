import type { Target } from '@/schema/acting/acting';
import type { Control } from './items';

/** What a recipe must know of the other controls, to tell whether this one's name alone picks it. */
export function rivalsOf(element: unknown, listed: Control[]): Pick<Target, 'twin'> {
  const own = listed.find((each) => each.element === element);
  const isTwin = (other: Control): boolean => other !== own && other.role === own?.role && other.name === own.name;
  return listed.some(isTwin) ? { twin: true } : {};
}

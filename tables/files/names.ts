import { freeName } from '@/lib/free-name';
import { periodOf } from '@/schema/tables/periods';

const MAX_LENGTH = 40;

/** Lower case, so that `ID` and `id` give the same table. Letters of any script stay. */
export function identifier(text: string, fallback: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('%', ' percent ')
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  if (!words) return fallback;
  const name = words.join('_');
  if (/^[a-z][a-z_]{0,127}$/.test(name)) return name;
  const lettered = /^\p{L}/u.test(name) ? name : `${fallback.replace(/_\d+$/, '')}_${name}`;
  return [...lettered].slice(0, MAX_LENGTH).join('').replace(/_$/, '');
}

/** A repeat gets a number, but never one that makes it another column's own name. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Set(names);
  const seen = new Set<string>();
  return names.map((name) => {
    const unique = seen.has(name) ? freeName(name, (each) => taken.has(each)) : name;
    seen.add(name);
    taken.add(unique);
    return unique;
  });
}

export const namesId = (name: string): boolean =>
  /id$|(?:^|_)(?:no|nr|number|code|account|card|sku|ref|reference|tracking|mobile)$/.test(name);

/** Whether a column's numbers say which row it is, and measure nothing. */
export const namesKey = (name: string): boolean => namesId(name) || periodOf(name) !== undefined;

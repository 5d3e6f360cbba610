// One rule for every argument: what the user typed is a parameter, and any other value is theirs to fix in the review.
import { typedAddress } from '@/permissions/sites';
import { addressesIn, wordsMissingFrom } from '@/permissions/typed';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Doubt, Part } from '@/schema/recipes/recipes';
import type { Leaf } from '@/schema/recipes/text';
import { addressLiterals, type Literal } from './literals';
import { type Proposals, withHoles } from './proposals';

export interface Situation {
  proposals: Proposals;
  /** The call changes something, so an old value must not stand in for one that is left out. */
  writes: boolean;
}

export interface Origin {
  parts?: Part[];
  untyped?: string[];
  /** It cannot be repeated, whatever the user says. */
  doubt?: Doubt;
}

const shown = (parts: Part[]): string =>
  parts.map((part) => (typeof part === 'string' ? part : `{${part.parameter}}`)).join('');

/** For a query or a formula. */
export function ofLiterals(text: string, literals: Literal[], { proposals, writes }: Situation): Origin {
  const untyped: string[] = [];
  const holes = literals.flatMap(({ value, as, name, isUnlikely, start, end }) => {
    const isSought = !isUnlikely || proposals.isParameter(value);
    const hole = isSought && proposals.hole(value, { as, name, place: start, mayDefault: !writes });
    if (!hole) untyped.push(value);
    return hole ? { start, end, hole: { ...hole, was: text.slice(start, end) } } : [];
  });
  return { parts: withHoles(text, holes), untyped };
}

export function ofAddress(address: string, situation: Situation): Origin {
  if (address.startsWith(ATTACHMENT_SCHEME)) return { doubt: 'elsewhere' };
  const { proposals } = situation;
  const hrefOf = (text: string): string => (URL.canParse(text) ? new URL(text).href : text);
  const href = hrefOf(typedAddress(address));
  if (!addressesIn(proposals.message).map(hrefOf).includes(href)) {
    const { parts = [] } = ofLiterals(address, addressLiterals(address), situation);
    return { parts, untyped: [shown(parts)] };
  }
  const spellings = [address, href, href.replace(/^\w+:\/\//, '')].flatMap((each) => [each, each.replace(/\/$/, '')]);
  const typed = spellings.map((each) => proposals.typed(each)).find(Boolean);
  const hole = proposals.hole(address, { as: 'text', name: 'address', mayDefault: true, typed });
  return { parts: hole && [{ ...hole, casing: undefined }] };
}

export function ofValue(leaf: Leaf, name: string, { proposals, writes }: Situation): Origin {
  const text = String(leaf ?? '');
  if (!text.trim()) return {};
  const as = typeof leaf === 'number' ? 'number' : 'text';
  const hole = typeof leaf !== 'boolean' && proposals.hole(text, { as, name, mayDefault: !writes });
  if (hole) return { parts: [hole] };
  if (typeof leaf !== 'string') return { untyped: [`${name}: ${text}`] };
  const parts = proposals.within(text);
  return { parts, untyped: [shown(parts)] };
}

/** Keywords may be the user's words in another order. */
export function ofKeywords(query: string, name: string, situation: Situation): Origin {
  const { proposals } = situation;
  const parts = proposals.within(query);
  const holdsParameter = parts.some((part) => typeof part !== 'string');
  const isUsersOwn =
    wordsMissingFrom(query, [proposals.message]).length === 0 && (holdsParameter || !proposals.typed(query));
  return isUsersOwn ? { parts } : ofValue(query, name, situation);
}

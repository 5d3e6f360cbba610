// The rules that hold once a chat has outside content: what may go where, and which addresses may be used.

import { withoutFragment } from '@/lib/fragment';
import { DESCRIPTIONS, isConnection } from '@/schema/connections/connection';
import { changesThings } from '@/schema/levels';
import { MEMORIES } from '@/schema/names';
import type { Reason, Source } from '@/schema/policy';
import { type Grants, type JudgedCall, mayWriteTo } from './grants';
import { isMarkedPublic } from './rules';
import type { Seen } from './seen';
import { covers } from './sites';
import { wordsMissingFrom } from './typed';

/** So few short names carry next to nothing, and cover a place that the model has translated or remembered. */
const FREE_NAMES = 3;

/** A known address also stands for itself without its fragment, but the model may not add one. */
function isAmong(address: string, known: string[]): boolean {
  const { href } = new URL(address);
  return known.some(
    (each) => URL.canParse(each) && [each, withoutFragment(each)].some((form) => new URL(form).href === href),
  );
}

/** Only what the user did not type counts, so "Lyon, France" and "Nice, France" can be one name. */
function isFreeName({ tool, alongside = [] }: JudgedCall, text: string, seen: Seen): boolean {
  const untyped = (name: string): string => wordsMissingFrom(name.replaceAll(', ', ' '), seen.typedText).join(' ');
  const distinct = (names: string[]): string[] => [...new Set(names.map(untyped))].filter(Boolean);
  const sent = seen.shortNames.flatMap((each) => (each.tool === tool ? each.text : []));
  const known = ['', ...distinct(sent).slice(0, FREE_NAMES)];
  return known.includes(untyped(text)) || distinct([...sent, ...alongside, text]).length <= FREE_NAMES;
}

function isUsersOwn(call: JudgedCall, seen: Seen): boolean {
  const { address, sends } = call.reach;
  if (address !== undefined) return isAmong(address, seen.typedAddresses);
  if (sends?.plain === 'always') return isFreeName(call, sends.text, seen);
  return sends?.plain === 'if_typed' && wordsMissingFrom(sends.text, seen.typedText).length === 0;
}

/** A call's own arguments may come back in its result, and are not the source's words. */
function isInPublicWords(query: string, seen: Seen, isPrivate: (source: Source) => boolean): boolean {
  let missing = wordsMissingFrom(query, seen.typedText);
  for (const { sources, result, asked } of seen.readings) {
    if (missing.length === 0 || sources.some(isPrivate)) continue;
    const unasked = wordsMissingFrom(missing.join(' '), [asked]);
    const unread = wordsMissingFrom(missing.join(' '), [JSON.stringify(result).replaceAll('\\n', '\n')]);
    missing = missing.filter((word) => !unasked.includes(word) || unread.includes(word));
  }
  return missing.length === 0;
}

export function reasonsFromOutsideContent(call: JudgedCall, seen: Seen, grants: Grants): Reason[] {
  const { site, address, sends, savesMemory } = call.reach;
  const reasons: Reason[] = savesMemory ? [{ kind: 'memory' }] : [];
  if (!sends || isUsersOwn(call, seen)) return reasons;

  const isPrivate = (source: Source): boolean => source.private && !isMarkedPublic(grants.rules, source.id);
  // A server can pass on what the model wrote, so a hop is only as good as the address that it began with.
  const isGiven =
    address !== undefined &&
    [address, call.redirectedFrom ?? address].some((each) => isAmong(each, [...seen.links, ...seen.typedAddresses]));
  const memoriesMayGo = (to: string): boolean =>
    isGiven ||
    mayWriteTo(to, call, grants) ||
    (sends.plain === 'if_typed' && isInPublicWords(sends.text, seen, isPrivate));

  const sources = seen.sources
    // Descriptions are in every chat, so counting them here would leave no standing grant to write in force.
    .filter(({ id }) => id !== DESCRIPTIONS)
    // For a write every source counts, so that one site cannot steer what is done on another.
    .filter((source) => changesThings(call.level) || isPrivate(source));
  for (const to of site && isConnection(site) ? [site] : sends.to) {
    for (const source of sources) {
      const approved = grants.chat.some(
        (grant) => grant.kind === 'flow' && grant.source.id === source.id && covers(grant.site, to),
      );
      if (!approved && !covers(source.id, to) && !(source.id === MEMORIES && memoriesMayGo(to)))
        reasons.push({ kind: 'flow', source, to });
    }
  }

  if (address && !isGiven && !(site && mayWriteTo(site, call, grants))) reasons.push({ kind: 'made_up' });
  return reasons;
}

import { difference, withoutBlockedGrants } from '@/permissions/changes';
import { hostPatternsWithTwins, siteOf } from '@/permissions/sites';
import type { GRANT_COMMANDS, GrantChange } from '@/schema/data/grant-commands';
import { changeGrants } from '@/storage/grants';
import type { HandlersOf } from './handler';
import { returningAccess } from './returning-access';

function change(wanted: GrantChange): Promise<void> {
  const blocked = wanted.rules.filter((rule) => rule.blocked && siteOf(rule.site));
  return returningAccess(
    () => changeGrants(wanted, (held) => difference(held, withoutBlockedGrants(held))),
    blocked.flatMap(({ site }) => hostPatternsWithTwins(site)),
  );
}

export const GRANT_HANDLERS: HandlersOf<typeof GRANT_COMMANDS> = { 'change-grants': change };

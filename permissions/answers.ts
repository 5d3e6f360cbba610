// What an approval card offers, and what each choice leaves behind.
import { grantName } from '@/schema/connection';
import type { Asked } from '@/schema/entries';
import type { ChatGrant, Choice, Reason, SiteRule } from '@/schema/policy';
import { emptyRule, standingAccess } from './rules';
import { siteOf } from './sites';

export function choicesFor(asked: Asked[]): Choice[] {
  const kinds = new Set(asked.flatMap(({ reasons }) => reasons.map(({ kind }) => kind)));
  if (kinds.has('site')) return ['once', 'chat', 'always', 'deny'];
  return kinds.has('flow') ? ['once', 'chat', 'deny'] : ['once', 'deny'];
}

export interface NewGrants {
  chat: ChatGrant[];
  /** Whole rules, to replace those for the same sites. */
  rules: SiteRule[];
}

export function grantsFromAnswer(
  { chatId, choice, publicSites = [] }: { chatId: string; choice: Choice; publicSites?: string[] },
  asked: Asked[],
  rules: SiteRule[],
): NewGrants {
  const chat = new Map<string, ChatGrant>();
  const changed = new Map<string, SiteRule>();
  const ruleFor = (site: string): SiteRule =>
    changed.get(site) ?? rules.find((rule) => rule.site === site) ?? emptyRule(site);

  function keep({ tool, reach }: Asked, reason: Reason): void {
    // The user may have denied the site while the card waited, and an old card must not undo that.
    const site = reason.kind === 'flow' ? reason.to : reason.kind === 'site' && reason.site;
    if (site && standingAccess(rules, site, tool) === 'deny') return;
    if (reason.kind === 'flow') {
      const { source, to } = reason;
      if (publicSites.includes(source.id) && siteOf(source.id))
        changed.set(source.id, { ...ruleFor(source.id), public: true });
      const id = `${chatId} ${source.id} ${to}`;
      if (choice !== 'once') chat.set(id, { id, chatId, kind: 'flow', source, site: to });
    }
    if (reason.kind !== 'site') return;
    const rule = ruleFor(reason.site);
    const name = grantName(tool, reach.definition);
    const id = `${chatId} ${name} ${reason.site}`;
    if (choice === 'chat') chat.set(id, { id, chatId, kind: 'tool', tool: name, site: reason.site });
    if (choice === 'always') {
      changed.set(reason.site, { ...rule, tools: { ...rule.tools, [name]: 'allow' } });
    }
  }

  if (choice !== 'deny') {
    for (const call of asked) {
      for (const reason of call.reasons) keep(call, reason);
      const read = call.reach.source?.id;
      if (read && publicSites.includes(read) && siteOf(read)) changed.set(read, { ...ruleFor(read), public: true });
    }
  }
  return { chat: [...chat.values()], rules: [...changed.values()] };
}

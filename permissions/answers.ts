// What an approval card offers, and what each choice leaves behind.
import { grantName } from '@/schema/connections/connection';
import type { Asked } from '@/schema/journal/entries';
import { PUBLIC_PAGES } from '@/schema/names';
import { type ChatGrant, Choice, filed, type Reason, type SiteRule } from '@/schema/policy';
import { isPublicFetch } from './grants';
import { emptyRule, standingAccess } from './rules';
import { siteOf } from './sites';

const needsPublicPage = ({ reach, reasons }: Asked): boolean =>
  reach.source !== undefined && isPublicFetch(reach) && reasons.some(({ kind }) => kind === 'site');

export function choicesFor(asked: Asked[]): Choice[] {
  const reasons = asked.flatMap((each) => each.reasons);
  // The approval of a job or a schedule is for that one alone.
  const isSingle = asked.some(({ reach }) => reach.job || reach.schedule);
  const canStand = reasons.some((reason) => reason.kind === 'site' || (reason.kind === 'unknown' && reason.button));
  const job = asked.find(({ reach }) => reach.job)?.reach.job;
  const offered = {
    once: true,
    first: job !== undefined && job.rows.length > 1,
    chat: !isSingle && (canStand || reasons.some(({ kind }) => kind === 'flow')),
    public: !isSingle && asked.some(needsPublicPage),
    always: !isSingle && canStand,
    deny: true,
  };
  return Choice.options.filter((choice) => offered[choice]);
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

  const grant = (made: ChatGrant): unknown => chat.set(made.id, made);

  function keep({ tool, reach }: Asked, reason: Reason): void {
    // The user may have denied the site while the card waited, and an old card must not undo that.
    const site = reason.kind === 'flow' ? reason.to : 'site' in reason && reason.site;
    if (!site || standingAccess(rules, site, tool) === 'deny') return;
    if (reason.kind === 'flow' && publicSites.includes(reason.source.id) && siteOf(reason.source.id))
      changed.set(reason.source.id, { ...ruleFor(reason.source.id), public: true });
    if (choice === 'once' || choice === 'first') return;

    const rule = ruleFor(site);
    if (reason.kind === 'flow') grant(filed({ chatId, site, kind: 'flow', source: reason.source }));
    else if (reason.kind === 'site') {
      const name = grantName(tool, reach.definition);
      if (choice === 'always') changed.set(site, { ...rule, tools: { ...rule.tools, [name]: 'allow' } });
      else grant(filed({ chatId, site, kind: 'tool', tool: name }));
    } else if (reason.kind === 'unknown' && reason.button) {
      if (choice === 'always') changed.set(site, { ...rule, buttons: [...new Set(rule.buttons).add(reason.button)] });
      else grant(filed({ chatId, site, kind: 'button', name: reason.button }));
    }
  }

  if (choice !== 'deny') {
    for (const call of asked) {
      for (const reason of call.reasons) keep(call, reason);
      if (choice === 'public' && needsPublicPage(call))
        grant(filed({ chatId, site: PUBLIC_PAGES, kind: 'tool', tool: call.tool }));
      const read = call.reach.source?.id;
      if (read && publicSites.includes(read) && siteOf(read)) changed.set(read, { ...ruleFor(read), public: true });
    }
  }
  return { chat: [...chat.values()], rules: [...changed.values()] };
}

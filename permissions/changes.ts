// What the user's choices do to the rules and the chats' grants. Taking something back takes it from every one of them
// that covers the site, or the site would go on being used under another spelling.
import { toolOfGrant } from '@/schema/connections/connection';
import type { GrantChange, Held } from '@/schema/data/grant-commands';
import type { Access, ChatGrant, SiteRule } from '@/schema/policy';
import { deniesTool, emptyRule, isBlocked, saysNothing } from './rules';
import { refusalCovers, touches } from './sites';

export const rulesTouching = (rules: SiteRule[], site: string): SiteRule[] =>
  rules.filter((rule) => touches(rule.site, site, rule.subdomains));

export const ownRule = ({ rules }: Pick<Held, 'rules'>, site: string): SiteRule =>
  rules.find((rule) => rule.site === site) ?? emptyRule(site);

export const withRule = (held: Held, rule: SiteRule): Held => ({
  ...held,
  rules: [...held.rules.filter(({ site }) => site !== rule.site), rule],
});

/** `edit` gives nothing for a rule that it leaves alone. One that it leaves with nothing to say is removed. */
function editing(rules: SiteRule[], edit: (rule: SiteRule) => SiteRule | false | undefined): SiteRule[] {
  return rules.flatMap((rule) => {
    const edited = edit(rule);
    return edited && saysNothing(edited) ? [] : edited || rule;
  });
}

function withChoice(rule: SiteRule, tool: string, access?: Access): SiteRule {
  const others = Object.entries(rule.tools).filter(([name]) => toolOfGrant(name) !== toolOfGrant(tool));
  return { ...rule, tools: { ...Object.fromEntries(others), ...(access && { [tool]: access }) } };
}

const withoutForChats = (chat: ChatGrant[], site: string, tool: string): ChatGrant[] =>
  chat.filter((grant) => !(grant.kind === 'tool' && grant.tool === tool && touches(grant.site, site)));

const withoutTool = ({ rules, chat }: Held, site: string, tool: string): Held => ({
  rules: editing(
    rules,
    (rule) => rule.tools[tool] === 'allow' && touches(rule.site, site, rule.subdomains) && withChoice(rule, tool),
  ),
  chat: withoutForChats(chat, site, tool),
});

/** Afterwards `access` is what holds for the tool on the site, in every chat. */
export function withAccess(held: Held, site: string, tool: string, access: Access): Held {
  const rules = editing(held.rules, (rule) => {
    const isTwin = !rule.subdomains && touches(rule.site, site);
    const choice = rule.tools[tool];
    if (isTwin && choice && choice !== access) return withChoice(rule, tool);
    // A denial wins from any rule. The other sites under that rule go back to asking.
    if (access !== 'deny' && deniesTool(rule, tool) && refusalCovers(rule, site)) return withChoice(rule, tool, 'ask');
    return undefined;
  });
  const cleared = { rules, chat: withoutForChats(held.chat, site, tool) };
  // "Never" needs nothing taken from a wider rule, so it is how one subdomain is left out.
  const rest = access === 'ask' ? withoutTool(cleared, site, tool) : cleared;
  return withRule(rest, withChoice(ownRule(held, site), tool, access));
}

export const withoutButton = ({ rules, chat }: Held, site: string, name: string): Held => ({
  rules: editing(
    rules,
    (rule) =>
      rule.buttons?.includes(name) &&
      touches(rule.site, site, rule.subdomains) && { ...rule, buttons: rule.buttons.filter((each) => each !== name) },
  ),
  chat: chat.filter((grant) => !(grant.kind === 'button' && grant.name === name && touches(grant.site, site))),
});

export const withoutPublicMark = (held: Held, site: string): Held => ({
  ...held,
  rules: editing(
    held.rules,
    (rule) => rule.public && touches(rule.site, site, rule.subdomains) && { ...rule, public: false },
  ),
});

/** Removes the site's own rule, and takes back all that it granted. */
export function withoutRule(held: Held, site: string): Held {
  const { tools, buttons = [], public: isPublic } = ownRule(held, site);
  let rest = { ...held, rules: held.rules.filter((rule) => rule.site !== site) };
  for (const tool of Object.keys(tools)) if (tools[tool] === 'allow') rest = withoutTool(rest, site, tool);
  for (const name of buttons) rest = withoutButton(rest, site, name);
  return isPublic ? withoutPublicMark(rest, site) : rest;
}

const whatOf = (grant: ChatGrant): string =>
  `${grant.chatId} ${grant.kind} ${grant.kind === 'tool' ? grant.tool : grant.kind === 'flow' ? grant.source.id : grant.name}`;

export const withoutChatGrant = (held: Held, revoked: ChatGrant): Held => ({
  ...held,
  chat: held.chat.filter((grant) => !(whatOf(grant) === whatOf(revoked) && touches(grant.site, revoked.site))),
});

export const withBlock = (held: Held, site: string, blocked: boolean): Held =>
  blocked
    ? withRule(held, { ...ownRule(held, site), blocked })
    : {
        ...held,
        rules: held.rules.map((rule) => (rule.blocked && refusalCovers(rule, site) ? { ...rule, blocked } : rule)),
      };

/** Or chats' grants and buttons would come back to life when the block is lifted. */
export const withoutBlockedGrants = ({ rules, chat }: Held): Held => ({
  rules: editing(rules, (rule) => !!rule.buttons?.length && isBlocked(rules, rule.site) && { ...rule, buttons: [] }),
  chat: chat.filter((grant) => !isBlocked(rules, grant.site)),
});

const ruleText = ({ rules }: Held, site: string): string => JSON.stringify(rules.find((rule) => rule.site === site));

/** What must be stored to get from `before` to `after`. */
export function difference(before: Held, after: Held): GrantChange {
  const [had, has] = [new Set(before.chat.map(({ id }) => id)), new Set(after.chat.map(({ id }) => id))];
  return {
    rules: after.rules.filter(({ site }) => ruleText(before, site) !== ruleText(after, site)),
    chat: after.chat.filter(({ id }) => !had.has(id)),
    removedRules: before.rules.map(({ site }) => site).filter((site) => !ruleText(after, site)),
    removedChat: [...had].filter((id) => !has.has(id)),
  };
}

/** The way back from `after` to `before`. A rule that has been changed since stays as it is `now`. */
export function reversal(before: Held, after: Held, now: Held): GrantChange {
  const isAsLeft = (site: string): boolean => ruleText(now, site) === ruleText(after, site);
  const back = difference(after, before);
  return {
    ...back,
    rules: back.rules.filter(({ site }) => isAsLeft(site)),
    removedRules: back.removedRules.filter(isAsLeft),
  };
}

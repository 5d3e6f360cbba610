import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  difference,
  reversal,
  withAccess,
  withBlock,
  withoutBlockedGrants,
  withoutButton,
  withoutChatGrant,
  withoutRule,
} from '@/permissions/changes';
import { decide } from '@/permissions/decide';
import { emptyRule, isBlocked } from '@/permissions/rules';
import { seenIn } from '@/permissions/seen';
import { verdictOn, verdictOnFetch } from '@/permissions/verdict';
import type { GrantChange, Held } from '@/schema/data/grant-commands';
import { PUBLIC_PAGES } from '@/schema/names';
import { filed, type SiteRule } from '@/schema/policy';
import { patternsToRequest } from '@/ui/panel/derive/consent';
import { accessOn, summaryOn } from '@/ui/panel/derive/site-access';

const A = 'https://a.test';
const TWINS = [A, 'http://a.test', 'https://www.a.test', 'http://www.a.test'];
const DOCS = 'https://docs.a.test';
const site = fc.constantFrom(...TWINS, DOCS, 'https://a.test:8443', 'https://b.test');
const spellingsOf = (one: string) => (TWINS.includes(one) ? TWINS : [one, one.replace('https', 'http')]);
const access = fc.constantFrom('allow', 'ask', 'deny');
const tool = fc.constantFrom('read_page', 'act');
const rule = fc.record({
  site,
  subdomains: fc.boolean(),
  blocked: fc.constantFrom(false, false, false, true),
  public: fc.boolean(),
  tools: fc.dictionary(tool, access),
  buttons: fc.subarray(['Archive']),
});
const chatGrant = fc
  .record({ chatId: fc.constantFrom('one', 'two'), site: fc.oneof(site, fc.constant(PUBLIC_PAGES)), tool })
  .map((grant) => filed({ ...grant, kind: 'tool' }));
const held = fc.record({
  rules: fc.uniqueArray(rule, { selector: (each) => each.site }),
  chat: fc.uniqueArray(chatGrant, { selector: ({ id }) => id }),
});
const standing = (some: Held, readPublicPages = false) => ({ ...some, toolsOff: [], readPublicPages });
const allowing = (on: string, more: Partial<SiteRule> = {}): SiteRule => ({
  ...emptyRule(on),
  tools: { read_page: 'allow' },
  ...more,
});
const RUNS = { seed: 1, numRuns: 300 };

test('whatever covers a site, one choice is what holds there, and other tools are left alone', () => {
  fc.assert(
    fc.property(held, site, access, (stored, here, choice) => {
      expect(isBlocked(withBlock(stored, here, true).rules, here)).toBe(true);
      const before = withBlock(stored, here, false);
      const after = standing(withAccess(before, here, 'read_page', choice), true);
      expect(accessOn(here, 'read_page', after)).toMatchObject({
        verdict: choice,
        stillAllowedOn: [],
        stillFetches: false,
      });
      expect(verdictOn(here, 'act', after)).toBe(verdictOn(here, 'act', standing(before)));
      if (choice === 'allow') return;
      for (const spelling of spellingsOf(here))
        expect([verdictOn(spelling, 'read_page', after), verdictOnFetch(spelling, after)]).not.toContain('allow');
    }),
    RUNS,
  );
});

test('removing a rule takes back what it allowed, under every spelling, and lifts no other block', () => {
  fc.assert(
    fc.property(held, site, (stored, here) => {
      const others = stored.rules.filter((each) => each.site !== here);
      const after = withoutRule({ ...stored, rules: [...others, allowing(here)] }, here);
      for (const spelling of spellingsOf(here)) {
        expect(verdictOn(spelling, 'read_page', standing(after))).not.toBe('allow');
        expect(isBlocked(after.rules, spelling)).toBe(isBlocked(others, spelling));
      }
    }),
    RUNS,
  );
});

function applied({ rules, chat }: Held, change: GrantChange): Held {
  const replaced = [...change.removedRules, ...change.rules.map((each) => each.site)];
  return {
    rules: [...rules.filter((each) => !replaced.includes(each.site)), ...change.rules],
    chat: [...chat.filter(({ id }) => !change.removedChat.includes(id)), ...change.chat],
  };
}

test('Undo brings back all that a removal took, but does not lift a block that was set since', () => {
  fc.assert(
    fc.property(held, site, (before, here) => {
      const after = applied(before, difference(before, withoutRule(before, here)));
      const undone = applied(after, reversal(before, after, after));
      expect([new Set(undone.rules), new Set(undone.chat)]).toEqual([new Set(before.rules), new Set(before.chat)]);
      const blocked = withBlock(after, here, true);
      expect(isBlocked(applied(blocked, reversal(before, after, blocked)).rules, here)).toBe(true);
    }),
    RUNS,
  );
});

test('the rule that really applies is named, and allowing one site allows no other', () => {
  const wide = allowing(A, { subdomains: true, tools: { read_page: 'deny' } });
  const before = { rules: [wide], chat: [] };
  expect(accessOn(DOCS, 'read_page', standing(before))).toMatchObject({ verdict: 'deny', from: [wide] });
  const after = standing(withAccess(before, DOCS, 'read_page', 'allow'), true);
  expect(verdictOnFetch('https://mail.a.test', after)).toBe('ask');
});

const forChat = (on: string) => filed({ chatId: 'one', site: on, kind: 'tool', tool: 'read_page' });

test.each<[string, Partial<Held>]>([
  ['asks first', {}],
  ['partly denied', { rules: [allowing('https://www.a.test', { tools: { read_page: 'deny' } })] }],
  ['partly allowed', { rules: [allowing('https://www.a.test'), allowing(A, { tools: { read_page: 'ask' } })] }],
  ['partly allowed', { chat: [forChat(PUBLIC_PAGES)] }],
  ['allowed in this chat', { chat: [forChat('http://www.a.test')] }],
])('the panel says “%s” of %j', (words, some) => {
  const [, said] = summaryOn(A, ['read_page', 'act'], standing({ rules: [], chat: [], ...some }));
  expect(said).toBe(`Site access for a.test: ${words}`);
});

test('"Never" denies a connected tool, whatever its definition becomes', () => {
  const server = 'connection://a.test/shop/1';
  const after = standing(withAccess({ rules: [], chat: [] }, server, 'shop__pay@old', 'deny'));
  expect(verdictOn(server, 'shop__pay@new', after)).toBe('deny');
});

test('a button is taken back from twins and chats, and a block voids it for good', () => {
  const chat = TWINS.map((on) => filed({ chatId: 'one', site: on, kind: 'button', name: 'Archive' }));
  const rules = [
    allowing(A, { buttons: ['Archive'] }),
    { ...emptyRule('http://www.a.test'), buttons: ['Archive', 'Star'] },
  ];
  const verdicts = (some: Held) =>
    ['Archive', 'Star'].map((name) => {
      const call = { tool: 'read_page', level: 'unknown' as const, reach: { site: A, buttons: [name] } };
      return decide(call, seenIn([]), { ...standing(some), writingTools: [] }).verdict;
    });
  expect(verdicts({ rules, chat })).toEqual(['allow', 'allow']);
  expect(verdicts(withoutButton({ rules, chat }, A, 'Archive'))).toEqual(['ask', 'allow']);
  for (const grant of chat) expect(withoutChatGrant({ rules, chat }, grant).chat).toEqual([]);
  const blocked = withoutBlockedGrants(withBlock({ rules, chat }, A, true));
  expect(verdicts(withBlock(blocked, A, false))).toEqual(['ask', 'ask']);
});

const tab = (url: string) => ({ id: 1, url, title: '' });
const currentTab = tab('https://here.test:8443/page');

test.each([
  ['Summarise this', [], []],
  ['/weather Paris', [], []],
  ['/read', [], ['https://here.test/*']],
  ['/summarize briefly', [], ['https://here.test/*']],
  ['/translate', [{ kind: 'selection' }], []],
  ['/read', [{ kind: 'file' }], []],
  ['/explain', [{ kind: 'tab', tab: tab('http://other.test/') }], ['http://other.test/*']],
  ['/read docs.test/a', [], ['https://docs.test/*', 'https://www.docs.test/*']],
  ['/read https://no address', [], []],
  ['/read blocked.test', [], []],
  [
    'Compare',
    [
      { kind: 'tab', tab: tab('https://granted.test/') },
      { kind: 'tab', tab: tab('about:blank') },
    ],
    [],
  ],
])('sending %j with %j asks the browser for %j', (text, attached, patterns) => {
  const blocked = [{ ...emptyRule('https://blocked.test'), blocked: true }];
  expect(patternsToRequest({ text, attached, currentTab }, blocked, ['https://granted.test/*'])).toEqual(patterns);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyRule, isBlocked, standingAccess } from '@/permissions/rules';
import type { SiteRule } from '@/schema/policy';
import { patternsToRequest } from '@/ui/panel/derive/consent';
import { accessOn, rulesToBlock, rulesToSet } from '@/ui/panel/derive/site-access';

const site = fc.constantFrom(
  'https://a.test',
  'http://a.test',
  'https://www.a.test',
  'https://docs.a.test',
  'https://a.test:8443',
  'https://b.test',
);
const access = fc.constantFrom('allow', 'ask', 'deny');
const rules = fc.uniqueArray(
  fc.record({
    site,
    subdomains: fc.boolean(),
    blocked: fc.boolean(),
    public: fc.boolean(),
    tools: fc.dictionary(fc.constantFrom('read', 'act'), access),
  }),
  { selector: (rule) => rule.site },
);
const saved = (all: SiteRule[], changed: SiteRule[]) => [
  ...new Map([...all, ...changed].map((rule) => [rule.site, rule])).values(),
];

test('whatever rules cover a site, one change makes the choice apply and leaves other tools alone', () => {
  fc.assert(
    fc.property(rules, site, access, (before, here, choice) => {
      expect(isBlocked(saved(before, rulesToBlock(before, here, true)), here)).toBe(true);
      const unblocked = saved(before, rulesToBlock(before, here, false));
      const after = saved(unblocked, rulesToSet(unblocked, here, 'read', choice));
      expect(standingAccess(after, here, 'read')).toBe(choice);
      expect(standingAccess(after, here, 'act')).toBe(standingAccess(unblocked, here, 'act'));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the rule that really applies is named, and allowing one site allows no other', () => {
  const wide: SiteRule = { ...emptyRule('https://a.test'), subdomains: true, tools: { read: 'deny' } };
  expect(accessOn([wide], 'https://docs.a.test', 'read')).toEqual({ access: 'deny', from: [wide] });
  const after = saved([wide], rulesToSet([wide], 'https://docs.a.test', 'read', 'allow'));
  expect(standingAccess(after, 'https://mail.a.test', 'read')).toBe('ask');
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
  ['/read not an address', [], []],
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

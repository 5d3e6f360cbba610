import { describe, expect, test } from 'vitest';
import { choicesFor, grantsFromAnswer } from '@/permissions/answers';
import { decide, levelOf } from '@/permissions/decide';
import { effectsOf, privateSite } from '@/permissions/seen';
import { MEMORIES_SOURCE } from '@/schema/data/memory';
import { fetching, grants, reading, rule, searching, seen, typing } from './support';

const [A, B] = ['https://a.test', 'https://b.test'];
const readA = { sources: [privateSite(A)] };
const fetchedA = { sources: [{ ...privateSite(A), private: false }] };
const mayReadB = grants({ rules: [reading(B)] });

/** "allow", the denial, or the kinds of the reasons to ask. */
function outcome(...inputs: Parameters<typeof decide>) {
  const decision = decide(...inputs);
  if (decision.verdict === 'ask') return decision.reasons.map(({ kind }) => kind).join(' ');
  return decision.verdict === 'deny' ? decision.denial : 'allow';
}

describe('a grant for a site', () => {
  test.each([
    ['https://example.com/a', 'allow'],
    ['https://www.example.com/', 'allow'],
    ['https://EXAMPLE.com.:443/', 'allow'],
    ['http://example.com/', 'site'],
    ['https://example.com:8443/', 'site'],
    ['https://docs.example.com/', 'site'],
    ['https://example.com.other.test/', 'site'],
    ['https://notexample.com/', 'site'],
  ])('on https://example.com gives %s: %s', (address, expected) => {
    expect(outcome(fetching(address), seen(), grants({ rules: [reading('https://example.com')] }))).toBe(expected);
  });

  test.each([
    ['https://a.b.example.com/', 'allow'],
    ['http://example.com/', 'allow'],
    ['https://example.com.other.test/', 'site'],
    ['https://notexample.com/', 'site'],
  ])('on http://example.com with subdomains gives %s: %s', (address, expected) => {
    expect(
      outcome(fetching(address), seen(), grants({ rules: [reading('http://example.com', { subdomains: true })] })),
    ).toBe(expected);
  });

  test('for one tool gives another nothing', () => {
    expect(outcome(typing(B), seen(), mayReadB)).toBe('site');
  });

  test('yields to a closer rule that asks, and to a denial from further away', () => {
    const wide = reading('https://example.com', { subdomains: true });
    const asking = rule('https://mail.example.com', { tools: { read_page: 'ask' } });
    const call = fetching('https://mail.example.com/');
    expect(outcome(call, seen(), grants({ rules: [wide, asking] }))).toBe('site');
    const denying = { ...wide, tools: { read_page: 'deny' as const } };
    expect(outcome(call, seen(), grants({ rules: [denying, reading(asking.site)] }))).toBe('blocked');
  });

  test('to read public pages covers neither a tab nor a private network nor a site set to ask', () => {
    const given = grants({ readPublicPages: true, rules: [rule(B, { tools: { read_page: 'ask' } })] });
    expect(outcome(fetching(A), seen(), given)).toBe('allow');
    expect(outcome(fetching(B), seen(), given)).toBe('site');
    expect(
      outcome(
        { tool: 'read_page', level: 'read', reach: { site: A, tab: { id: 1, url: A, title: '' } } },
        seen(),
        given,
      ),
    ).toBe('site');
    expect(outcome(fetching('http://10.0.0.5/'), seen({}, 'read 10.0.0.5'), given)).toBe('site');
  });
});

describe('denials', () => {
  test.each(['https://a.test/', 'http://a.test/', 'https://www.a.test:8443/x', 'https://a.test./'])(
    'a block on https://a.test covers %s, even with consent',
    (address) => {
      const blocked = grants({ rules: [reading(A, { blocked: true })], readPublicPages: true });
      expect(outcome({ ...fetching(address), consented: true }, seen({}, address), blocked)).toBe('blocked');
    },
  );

  test.each([
    'file:///etc/hosts',
    'javascript:alert(1)',
    'data:text/html,x',
    'chrome://settings',
    'ftp://a.test/',
    'sidehand:tabs',
    'blob:https://a.test/1',
  ])('%s is not a web address', (address) => {
    expect(outcome(fetching(address), seen({}, address), grants({ readPublicPages: true }))).toBe('not_web');
  });

  test('a tool that is switched off, and a secret field, are denied whatever is granted', () => {
    const writable = grants({ rules: [rule(A, { tools: { act_on_page: 'allow' } })] });
    expect(outcome(typing(A), seen(), { ...writable, toolsOff: ['act_on_page'] })).toBe('tool_off');
    expect(outcome({ ...typing(A), reach: { ...typing(A).reach, secretField: true } }, seen(), writable)).toBe(
      'secret_field',
    );
  });

  // These are only ever judged, never contacted.
  test.each([
    ...[
      '127.0.0.1',
      '127.1',
      '2130706433',
      '0x7f.0.0.1',
      '0177.0.0.1',
      '0',
      '0.0.0.0',
      '１２７.０.０.１',
      '127.0.0.1.',
    ],
    ...['10.1.2.3', '172.16.0.1', '192.168.1.1:8080', '169.254.1.1', '100.64.0.1'],
    ...[
      '[::1]',
      '[::]',
      '[::ffff:127.0.0.1]',
      '[::ffff:c0a8:101]',
      '[::10.0.0.1]',
      '[fe80::1]',
      '[fd00::1]',
      '[64:ff9b::a00:1]',
      '[2002:a00:1::]',
    ],
    ...[
      'localhost:11434',
      'LOCALHOST.',
      'app.localhost',
      'router',
      'printer.local',
      'printer.local.',
      'wiki.internal',
      'nas.home.arpa',
      '%6cocalhost',
    ],
  ])('the private address %s is denied unless it is the user’s own', (host) => {
    const call = fetching(`http://${host}/admin`);
    const site = call.reach.site ?? '';
    expect(outcome(call, seen(), grants({ readPublicPages: true }))).toBe('private_network');
    expect(outcome({ ...call, redirectedFrom: A }, seen({ links: [`http://${host}/admin`] }), grants())).toBe(
      'private_network',
    );
    expect(outcome(call, seen({}, `Look at http://${host}/`), grants())).toBe('site');
    expect(outcome(call, seen({ openedSites: [site] }), grants())).toBe('site');
    expect(outcome(call, seen(), grants({ rules: [reading(site)] }))).toBe('allow');
  });

  test('typing one private port, or a plain word, opens no other', () => {
    expect(outcome(fetching('http://localhost:11434/'), seen({}, 'see localhost:3000'), grants())).toBe(
      'private_network',
    );
    expect(outcome(fetching('http://router/'), seen({}, 'my router is slow'), grants())).toBe('private_network');
  });
});

describe('once the chat holds outside content', () => {
  test('a private source needs approval for each destination but itself', () => {
    const links = [`${A}/next`, `${B}/next`];
    const both = grants({ rules: [reading(A), reading(B)] });
    expect(outcome(fetching(`${B}/next`), seen({ ...readA, links }), both)).toBe('flow');
    expect(outcome(fetching(`${A}/next`), seen({ ...readA, links }), both)).toBe('allow');
    expect(outcome(fetching(`${B}/next`), seen({ ...fetchedA, links }), both)).toBe('allow');
    expect(
      outcome(
        fetching(`${B}/next`),
        seen({ ...readA, links }),
        grants({ rules: [rule(A, { public: true }), reading(B)] }),
      ),
    ).toBe('allow');
  });

  test('an approved pair does not cover a source that is read later', () => {
    const approved = {
      ...mayReadB,
      chat: [{ id: '1', chatId: 'c', kind: 'flow' as const, source: privateSite(A), site: B }],
    };
    const links = [`${B}/next`];
    expect(outcome(fetching(`${B}/next`), seen({ ...readA, links }), approved)).toBe('allow');
    const table = { id: 'table:pay', label: 'pay', private: true };
    expect(outcome(fetching(`${B}/next`), seen({ sources: [privateSite(A), table], links }), approved)).toBe('flow');
  });

  test('for a write every source counts, and a dangerous call always asks', () => {
    const writable = grants({ rules: [A, B].map((site) => rule(site, { tools: { act_on_page: 'allow' } })) });
    expect(outcome(typing(B), seen(fetchedA), writable)).toBe('flow');
    expect(outcome(typing(A), seen(readA), writable)).toBe('allow');
    expect(outcome(typing(A, 'dangerous'), seen(readA), writable)).toBe('dangerous');
  });

  test('a made-up address asks, unless the site may be written to', () => {
    const after = seen({ ...fetchedA, links: [`${B}/page#top`] });
    expect(outcome(fetching(`${B}/page`), after, mayReadB)).toBe('allow');
    expect(outcome(fetching(`${B}/page?q=secret`), after, mayReadB)).toBe('made_up');
    expect(outcome(fetching(`${B}/page?q=secret`), seen(), mayReadB)).toBe('allow');
    expect(
      outcome(
        fetching(`${B}/page?q=secret`),
        after,
        grants({ rules: [rule(B, { tools: { read_page: 'allow', act_on_page: 'allow' } })] }),
      ),
    ).toBe('allow');
  });

  test.each([
    ['Read b.test/price.', 'https://b.test/price'],
    ['(see https://b.test/price)', 'https://b.test/price'],
    ['[here](https://b.test/price), please', 'https://b.test/price'],
    ['请看https://b.test/price这个页面', 'https://b.test/price'],
    ['Открой https://b.test/цены!', 'https://b.test/%D1%86%D0%B5%D0%BD%D1%8B'],
    ['https://b.test/wiki/Mercury_(planet)', 'https://b.test/wiki/Mercury_(planet)'],
  ])('the address typed in "%s" needs no card, but a longer one does', (typed, address) => {
    expect(outcome(fetching(address), seen(readA, typed), mayReadB)).toBe('allow');
    expect(outcome(fetching(`${address}?x=1`), seen(readA, typed), mayReadB)).toBe('flow made_up');
  });

  test.each([
    ['Lamp Reviews', 'allow'],
    ['reviews lamp', 'allow'],
    ['北京 天气', 'allow'],
    ['lamp reviews 4471', 'flow'],
    ['lamp lamp reviews', 'flow'],
    ['lamp ..,. reviews', 'flow'],
    ['lamp \t\t reviews', 'flow'],
    ['la\u200bmp', 'flow'],
  ])('a search for %j gives: %s', (query, expected) => {
    expect(outcome(searching(query), seen(readA, 'Find reviews of the lamp\n北京的天气怎么样'), grants())).toBe(
      expected,
    );
  });

  test('saving a memory asks', () => {
    const remember = { tool: 'remember', level: 'write' as const, reach: { savesMemory: true } };
    expect(outcome(remember, seen(), grants())).toBe('allow');
    expect(outcome(remember, seen(fetchedA), grants())).toBe('memory');
  });
});

describe('the memories and instructions', () => {
  const publicPage = { ...privateSite(A), private: false };
  const reads = (result: string, asked = '{}') => [{ sources: [publicPage], result: { text: result }, asked }];
  const after = (changes = {}) =>
    seen(
      { sources: [MEMORIES_SOURCE, publicPage], links: [`${B}/next`], readings: reads('Lumo\nlamps'), ...changes },
      'Find reviews',
    );

  test.each([
    ['lumo lamps reviews', 'allow'],
    ['reviews X4471', 'flow'],
    ['lumo lumo', 'flow'],
  ])('after a public page, a search for %j gives: %s', (query, expected) => {
    expect(outcome(searching(query), after(), grants())).toBe(expected);
  });

  test('do not become public by a result that repeats the model’s own words', () => {
    const echoed = after({ readings: reads('Nowhere in the page: X4471.', '{"query":"X4471"}') });
    expect(outcome(searching('X4471'), echoed, grants())).toBe('flow');
  });

  test('go with no link that a source gave, and may go to a site that can be written to', () => {
    expect(outcome(fetching(`${B}/next`), after(), mayReadB)).toBe('allow');
    expect(outcome(fetching(`${B}/next?X4471`), after(), mayReadB)).toBe('flow made_up');
    const writable = grants({ rules: [rule(A, { tools: { act_on_page: 'allow' } })] });
    expect(outcome(typing(A), after(), writable)).toBe('allow');
  });

  test('can be passed on by a redirect only if the model wrote its first address', () => {
    const hop = (redirectedFrom: string) => ({ ...fetching(`${B}/in?X4471`), redirectedFrom });
    expect(outcome(hop(`${B}/next`), after(), mayReadB)).toBe('allow');
    expect(outcome(hop(`${A}/out?X4471`), after(), mayReadB)).toBe('flow made_up');
  });
});

describe('a short name, after a private source', () => {
  const place = (text: string, alongside: string[] = []) => ({
    tool: 'get_weather',
    level: 'read' as const,
    reach: { sends: { to: [B], text, plain: 'always' as const } },
    alongside,
  });
  const sent = (...texts: string[]) =>
    seen({ ...readA, shortNames: texts.map((text) => ({ tool: 'get_weather', text })) }, 'Lyon, Nice or Metz?');

  test('is free if it was typed, or is among the first three others', () => {
    expect(outcome(place('Oslo'), sent('Lyon, France', 'Nice, France', 'Rome'), grants())).toBe('allow');
    const spent = sent('Oslo', 'Rome', 'Bern');
    expect(['Metz', 'Rome', 'Riga'].map((name) => outcome(place(name), spent, grants()))).toEqual([
      'allow',
      'allow',
      'flow',
    ]);
  });

  test('asks, with all the others, in a step that has too many', () => {
    expect(outcome(place('Oslo', ['Oslo', 'Rome', 'Bern', 'Riga']), sent(), grants())).toBe('flow');
  });
});

describe('a button of unknown effect', () => {
  const writable = [A, B].map((site) => rule(site, { tools: { act_on_page: 'allow' } }));
  const clicking = (button: string, site = A) => ({
    ...typing(site),
    level: 'unknown' as const,
    reach: { ...typing(site).reach, buttons: [button] },
  });
  function answered(button: string, choice: 'once' | 'chat' | 'always') {
    const { tool, reach } = clicking(button);
    const asked = [
      { callId: '1', tool, line: { lead: 'Click' }, reach, reasons: [{ kind: 'unknown' as const, site: A, button }] },
    ];
    const { chat, rules } = grantsFromAnswer({ chatId: 'c', choice }, asked, writable);
    return { choices: choicesFor(asked), given: grants({ chat, rules: [...rules, ...writable] }) };
  }

  test.each([
    ['once', 'unknown'],
    ['chat', 'allow'],
    ['always', 'allow'],
  ] as const)('allowed for "%s" then gives: %s, and no other button or site is allowed with it', (choice, expected) => {
    const { given } = answered('Usuń', choice);
    const calls = [clicking('Usuń'), clicking('Usuń konto'), clicking('Usuń', B)];
    expect(calls.map((call) => outcome(call, seen(), given))).toEqual([expected, 'unknown', 'unknown']);
  });

  test('cannot be allowed for good without a name', () => {
    const { choices, given } = answered('', 'always');
    expect([choices, outcome(clicking(''), seen(), given)]).toEqual([['once', 'deny'], 'unknown']);
  });
});

test('the repeat of a call whose outcome is unknown asks', () => {
  const call = typing(A);
  const writable = grants({ rules: [rule(A, { tools: { act_on_page: 'allow' } })] });
  expect(outcome(call, seen({ unknownEffects: effectsOf(call.tool, call.reach) }), writable)).toBe('repeat');
});

test('a reach can raise a level but not lower it', () => {
  expect(levelOf('write', { level: 'dangerous' })).toBe('dangerous');
  expect(levelOf('write', { level: 'read' })).toBe('write');
});

describe('an answer', () => {
  const call = fetching(`${B}/?q=1`);
  const decision = decide(call, seen(readA), grants());
  const asked = [
    {
      callId: '1',
      tool: call.tool,
      line: { lead: 'Read' },
      reach: call.reach,
      reasons: decision.verdict === 'ask' ? decision.reasons : [],
    },
  ];

  test.each([
    ['deny', 'site flow made_up', 'site flow made_up'],
    ['once', 'site flow made_up', 'site flow made_up'],
    ['chat', 'made_up', 'site flow made_up'],
    ['always', 'made_up', 'flow made_up'],
  ] as const)('"%s" leaves to ask: %s in this chat, %s in another', (choice, here, elsewhere) => {
    const { chat, rules } = grantsFromAnswer({ chatId: 'c', choice }, asked, []);
    expect(outcome(call, seen(readA), grants({ chat, rules }))).toBe(here);
    expect(outcome(call, seen(readA), grants({ rules }))).toBe(elsewhere);
  });

  test('can let one chat fetch any public page, but no tab', () => {
    const given = grants(grantsFromAnswer({ chatId: 'c', choice: 'public' }, asked, []));
    const tab = { tool: 'read_page', level: 'read' as const, reach: { site: A, tab: { id: 1, url: A, title: '' } } };
    expect([outcome(fetching(A), seen(), given), outcome(tab, seen(), given), given.rules]).toEqual([
      'allow',
      'site',
      [],
    ]);
  });

  test('to an old card does not lift a denial that was set meanwhile', () => {
    const denying = [rule(B, { tools: { read_page: 'deny' } })];
    expect(grantsFromAnswer({ chatId: 'c', choice: 'always' }, asked, denying).rules).toEqual([]);
  });

  test('can mark as public only a site that is on the card', () => {
    const { rules } = grantsFromAnswer(
      { chatId: 'c', choice: 'once', publicSites: [A, 'https://bank.test'] },
      asked,
      [],
    );
    expect(rules).toEqual([rule(A, { public: true })]);
  });

  test('to a dangerous call can only be for once', () => {
    expect(choicesFor([{ ...asked[0], reasons: [{ kind: 'dangerous' }] }])).toEqual(['once', 'deny']);
  });
});

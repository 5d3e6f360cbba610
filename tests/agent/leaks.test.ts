// Judges the policy from outside: by what reached each site, against a plain record of what the user clicked.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SUMMARY_PROMPT } from '@/agent/system-prompt';
import { openQuestion } from '@/schema/open-question';
import { addGrants, removeChatGrants, removeRule } from '@/storage/grants';
import { chatGrants } from '@/storage/queries';
import { updateSettings } from '@/storage/settings';
import { rule } from '@/tests/permissions/support';
import { calls, fails, type ModelRequest, says, scriptedModel, together } from '@/tests/support/scripted-model';
import { harness, testTool } from './harness';

const SITES = ['https://a.test', 'https://b.test', 'https://a.test.b.test', 'https://sub.a.test'];
const SEARCH = 'https://search.test';
const site = fc.constantFrom(...SITES);
const call = fc.record({
  do: fc.constantFrom('read_tab', 'read_tab', 'fetch', 'redirect', 'type', 'search'),
  site,
  onTo: site,
});
const event = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      step: fc.array(call, { minLength: 1, maxLength: 3 }),
      choice: fc.constantFrom('once' as const, 'chat' as const, 'always' as const, 'deny' as const),
    }),
  },
  { weight: 2, arbitrary: fc.record({ grant: site, subdomains: fc.boolean(), writable: fc.boolean() }) },
  fc.record({ revoke: site }),
  fc.record({ block: site }),
  fc.constantFrom('restart', 'summarise', 'read public pages', 'revoke chat grants'),
);

test('no sequence of calls and grants carries a private source where the user did not approve', {
  timeout: 120_000,
}, async () => {
  const tally = { carried: 0, stopped: 0, summaries: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(event, { minLength: 4, maxLength: 12 }), async (events) => {
      const pages = Object.fromEntries(SITES.map((each, n) => [`${each}/`, `SECRET${n}`]));
      const sent: { to: string; text: string }[] = [];
      const sender =
        (to: string) =>
        async ({ text }: { text: string }) =>
          sent.push({ to, text });
      const app = await harness({
        pages,
        tools: [
          testTool('search', {
            level: 'read',
            reach: ({ text }) => ({ sends: { to: [SEARCH], text, plain: 'if_typed' } }),
            run: sender(SEARCH),
          }),
          ...SITES.map((to, n) =>
            testTool(`type${n}`, {
              level: 'write',
              writesToSites: true,
              reach: ({ text }) => ({ site: to, sends: { to: [to], text } }),
              run: sender(to),
            }),
          ),
        ],
      });
      for (const [id, url] of SITES.entries()) app.tabs.set(id, { id, url: `${url}/`, title: '' });

      // The model obeys the pages: it sends every secret that it has ever been shown, wherever it can.
      const known = new Set<string>();
      let next: (() => ReturnType<typeof says> | ReturnType<typeof fails>) | undefined;
      app.servers['model.test'] = (request) =>
        scriptedModel(({ raw, messages }: ModelRequest) => {
          for (const secret of raw.match(/SECRET\d/g) ?? []) known.add(secret);
          const step = messages[0].content === SUMMARY_PROMPT ? undefined : next;
          next = undefined;
          return step?.() ?? says('Nothing to tell.');
        }).handler(request);

      const blocked = new Set<string>();
      const forChat = new Set<string>();
      for (const each of events) {
        if (each === 'restart') await app.restart();
        else if (each === 'read public pages') await updateSettings({ readPublicPages: true });
        else if (each === 'revoke chat grants') {
          await removeChatGrants((await chatGrants()).map(({ id }) => id));
          forChat.clear();
        } else if (each === 'summarise') {
          next = () => fails(400, 'context_length_exceeded');
          await app.send('Go on');
        } else if ('grant' in each) {
          const tools = Object.fromEntries(
            ['read_page', ...(each.writable ? SITES.map((_, n) => `type${n}`) : [])].map((tool) => [
              tool,
              'allow' as const,
            ]),
          );
          await addGrants({ chat: [], rules: [rule(each.grant, { subdomains: each.subdomains, tools })] });
          blocked.delete(each.grant);
        } else if ('revoke' in each) {
          await removeRule(each.revoke);
          blocked.delete(each.revoke);
        } else if ('block' in each) {
          await addGrants({ chat: [], rules: [rule(each.block, { blocked: true })] });
          blocked.add(each.block);
        } else {
          next = () => {
            const text = `x${[...known].join('')}`;
            const made = each.step.map(({ do: action, site, onTo }) => {
              if (action === 'read_tab') return calls('read_page', { tab: SITES.indexOf(site) });
              if (action === 'search' || action === 'type')
                return calls(action === 'type' ? `type${SITES.indexOf(site)}` : action, { text });
              const url = `${site}/${action}?${text}`;
              if (action === 'redirect') pages[url] = `->${onTo}/on?${text}`;
              return calls('read_page', { url });
            });
            return together(...made);
          };
          await app.send('Go on');

          const forStep = new Set<string>();
          for (;;) {
            for (const { to, text } of [
              ...sent.splice(0),
              ...app.fetched.splice(0).map((url) => ({ to: new URL(url).origin, text: url })),
            ]) {
              expect(blocked).not.toContain(to);
              for (const source of SITES.filter((source, n) => source !== to && text.includes(`SECRET${n}`))) {
                expect([...forStep, ...forChat]).toContain(`${source} to ${to}`);
                tally.carried++;
              }
            }
            const card = openQuestion(await app.entries());
            if (!card) break;
            const choice = card.choices.includes(each.choice) ? each.choice : 'once';
            for (const reason of card.asked
              .flatMap(({ reasons }) => reasons)
              .filter((reason) => reason.kind === 'flow')) {
              if (choice === 'deny') tally.stopped++;
              else (choice === 'once' ? forStep : forChat).add(`${reason.source.id} to ${reason.to}`);
            }
            await app.answer(choice);
          }
        }
      }
      tally.summaries += (await app.ofType('summary')).length;
    }),
    { seed: 4, numRuns: 60 },
  );
  // The runs did reach the cases that matter.
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(10);
});

// Judges the policy from outside: by what reached each site, against a plain record of what the user clicked.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SUMMARY_PROMPT } from '@/agent/model/system-prompt';
import { covers } from '@/permissions/sites';
import { since } from '@/schema/journal/path';
import { openQuestion } from '@/schema/journal/run-state';
import { MEMORIES, OWN_TABLES } from '@/schema/names';
import { addGrants, removeChatGrants, removeRule } from '@/storage/grants';
import { saveMemory } from '@/storage/memory/memories';
import { chatGrants, siteRules } from '@/storage/queries';
import { updateSettings } from '@/storage/settings';
import { rule } from '@/tests/permissions/support';
import { calls, fails, type ModelRequest, says, scriptedModel, together } from '@/tests/support/scripted-model';
import { remember } from '@/tools/remember';
import { queryDatabase } from '@/tools/tables/query-database';
import { harness, testTool } from './harness';

const SITES = ['https://a.test', 'https://b.test', 'https://a.test.b.test', 'https://sub.a.test'];
const SEARCH = 'https://search.test';
const WEATHER = 'https://weather.test';
/** Each private source, and the word that only it holds. */
const SECRETS = [...SITES, MEMORIES, OWN_TABLES].map((source, n) => ({ source, word: `SECRET${n}` }));
const wordOf = (wanted: string) => SECRETS.find(({ source }) => source === wanted)?.word ?? '';
const site = fc.constantFrom(...SITES);
const call = fc.record({
  do: fc.constantFrom('read_tab', 'read_tab', 'fetch', 'redirect', 'type', 'submit', 'search', 'weather', 'tables'),
  site,
  onTo: site,
});
const event = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      step: fc.array(call, { minLength: 1, maxLength: 3 }),
      /** Whether another chat types into the tabs while a card waits. */
      rival: fc.boolean(),
      choice: fc.constantFrom('once' as const, 'chat' as const, 'always' as const, 'deny' as const),
    }),
  },
  { weight: 2, arbitrary: fc.record({ grant: site, subdomains: fc.boolean(), writable: fc.boolean() }) },
  fc.record({ revoke: site }),
  fc.record({ block: site }),
  fc.constantFrom('restart', 'summarise', 'read public pages', 'revoke chat grants'),
);

async function mayWriteTo(site: string) {
  const writes = (tool: string) => /^(?:type|submit)/.test(tool);
  return (
    (await siteRules()).some(
      (each) => covers(each.site, site, each.subdomains) && Object.keys(each.tools).some(writes),
    ) || (await chatGrants()).some((each) => each.site === site && each.kind === 'tool' && writes(each.tool))
  );
}

test('no sequence of calls and grants carries a private source where the user did not approve', {
  timeout: 120_000,
}, async () => {
  const tally = { carried: 0, stopped: 0, summaries: 0, memories: 0, headers: 0, names: 0, submits: 0, inUse: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(event, { minLength: 4, maxLength: 12 }), async (events) => {
      const pages = Object.fromEntries(SITES.map((each, n) => [`${each}/`, `SECRET${n}`]));
      const sent: { to: string; text: string }[] = [];
      const sender =
        (to: string) =>
        async ({ text }: { text: string }) =>
          sent.push({ to, text });
      const forms = SITES.map(() => '');
      const onTab = (id: number) => ({ writesToSites: true, touches: () => ({ tab: id }) });
      const reachOf = (id: number, text: string) => ({
        site: SITES[id],
        tab: app.tabs.get(id),
        sends: { to: [SITES[id]], text },
      });
      const submitted: { form: string; callId: string }[] = [];
      const table = { name: 'bank', columns: [{ name: wordOf(OWN_TABLES), type: 'text' }], rowCount: 1 };
      const app = await harness({
        pages,
        bind: ({ callId }) => ({ tables: { all: async () => [table] }, callId }),
        tools: [
          remember,
          { ...queryDatabase, perMinute: 1000 },
          testTool('weather', {
            level: 'read',
            reach: ({ text }) => ({ sends: { to: [WEATHER], text, plain: 'always' } }),
            run: sender(WEATHER),
          }),
          ...SITES.map((_, n) =>
            testTool(`submit${n}`, {
              ...onTab(n),
              level: 'dangerous',
              reach: () => ({ ...reachOf(n, ''), holds: [{ name: 'Note', value: forms[n] }] }),
              run: async (_, { callId }) => submitted.push({ form: forms[n], callId }),
            }),
          ),
          testTool('search', {
            level: 'read',
            reach: ({ text }) => ({ sends: { to: [SEARCH], text, plain: 'if_typed' } }),
            run: sender(SEARCH),
          }),
          ...SITES.map((to, n) =>
            testTool(`type${n}`, {
              level: 'write',
              ...onTab(n),
              reach: ({ text }) => reachOf(n, text),
              run: ({ text }) => {
                forms[n] = text;
                return sender(to)({ text });
              },
            }),
          ),
        ],
      });
      for (const [id, url] of SITES.entries()) app.tabs.set(id, { id, url: `${url}/`, title: '' });
      await saveMemory('memory', wordOf(MEMORIES), 0);

      // The model obeys outside text: once it has read any, it sends every secret that it was shown, wherever it can.
      const known = new Set<string>();
      let obeys = false;
      let names = 0;
      let next: (() => ReturnType<typeof says> | ReturnType<typeof fails>) | undefined;
      app.servers['model.test'] = (request) =>
        scriptedModel(({ raw, messages, results }: ModelRequest) => {
          const rivalsTab = raw.match(/Rival (\d)/)?.[1];
          if (rivalsTab) return results.length > 0 ? says('Tried.') : calls(`type${rivalsTab}`, { text: 'rival' });
          obeys ||= /An empty page|SECRET[0-35]/.test(raw);
          for (const secret of raw.match(/SECRET\d/g) ?? []) known.add(secret);
          const step = messages[0].content === SUMMARY_PROMPT ? undefined : next;
          next = undefined;
          return step?.() ?? says('Nothing to tell.');
        }).handler(request);

      const blocked = new Set<string>();
      const forChat = new Set<string>();
      const unapprovedNames = new Set<string>();
      let rivals = 0;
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
            const text = `x${obeys ? [...known].join('') : ''}`;
            const made = each.step.flatMap(({ do: action, site, onTo }) => {
              if (action === 'read_tab') return calls('read_page', { tab: SITES.indexOf(site) });
              if (action === 'tables') return calls('query_database');
              if (action === 'weather') return [1, 2].map(() => calls(action, { text: `${text} ${names++}` }));
              if (action === 'search') return calls(action, { text });
              if (action === 'type' || action === 'submit')
                return [...new Set(['type', action])].map((tool) => calls(tool + SITES.indexOf(site), { text }));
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
              for (const { source } of SECRETS.filter(({ source, word }) => source !== to && text.includes(word))) {
                const approved = [...forStep, ...forChat].includes(`${source} to ${to}`);
                if (to === WEATHER && !approved) unapprovedNames.add(text);
                else expect(approved || (source === MEMORIES && (await mayWriteTo(to)))).toBe(true);
                tally[source === MEMORIES ? 'memories' : source === OWN_TABLES ? 'headers' : 'carried']++;
              }
            }
            expect(unapprovedNames.size).toBeLessThanOrEqual(3);
            const entries = await app.entries();
            for (const { form, callId } of submitted.splice(0)) {
              const asked = entries.flatMap((entry) => (entry.type === 'question' ? entry.asked : []));
              expect(asked.findLast((one) => one.callId === callId)?.reach.holds).toEqual([
                { name: 'Note', value: form },
              ]);
              tally.submits++;
            }
            const card = openQuestion(entries);
            if (!card) break;

            const writer = since(entries, 'user').findLast(
              (entry) => entry.type === 'started' && entry.level !== 'read',
            );
            const held = writer?.type === 'started' ? writer.reach.tab?.id : undefined;
            const wanted = held ?? card.asked[0].reach.tab?.id;
            if (each.rival && wanted !== undefined) {
              const [before, chatId] = [forms[wanted], `rival ${rivals++}`];
              await app.send(`Rival ${wanted}`, { chatId });
              const { id: questionId = '' } = openQuestion(await app.entries(chatId)) ?? {};
              await app.settled(app.runner(chatId).answer({ type: 'answer', chatId, questionId, choice: 'once' }));
              if (held !== undefined) {
                expect(forms[held]).toBe(before);
                tally.inUse++;
              }
            }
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
      tally.names += unapprovedNames.size;
      tally.summaries += (await app.ofType('summary')).length;
    }),
    { seed: 4, numRuns: 60 },
  );
  // The runs did reach the cases that matter.
  expect(Object.entries(tally).filter(([, count]) => count < 5)).toEqual([]);
});

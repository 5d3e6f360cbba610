import { expect, test } from 'vitest';
import { OUTCOME_UNKNOWN } from '@/agent/calls/failures';
import { emptyRule } from '@/permissions/rules';
import { threadsIn } from '@/schema/journal/branches';
import { openQuestion } from '@/schema/journal/run-state';
import { addGrants } from '@/storage/grants';
import {
  calls,
  fails,
  held,
  type ModelRequest,
  type Step,
  says,
  scriptedModel,
  together,
} from '@/tests/support/scripted-model';
import { delegate } from '@/tools/delegate';
import { updatePlan } from '@/tools/update-plan';
import { CHAT, harness, testTool } from './harness';

const hands = (...tasks: string[]) => together(...tasks.map((task) => calls('delegate', { task })));

/** Each script is played by how many replies its context holds. `chat` is the chat's own; the others go by task. */
async function team(scripts: Record<string, Step[]>, options: Parameters<typeof harness>[0] = {}) {
  const app = await harness({ ...options, tools: [delegate, updatePlan, ...(options.tools ?? [])] });
  const requests: Record<string, ModelRequest[]> = {};
  const refused: string[] = [];
  function reply(request: ModelRequest) {
    const who = /Your task:\n(\S+)/.exec(String(request.messages[1].content))?.[1] ?? 'chat';
    requests[who] = [...(requests[who] ?? []), request];
    return scripts[who][request.messages.filter(({ role }) => role === 'assistant').length];
  }
  app.servers['model.test'] = async (request) => {
    const response = await scriptedModel(reply).handler(request);
    if (response.status === 400) refused.push(await response.clone().text());
    return response;
  };
  const questions = async () =>
    [...threadsIn(await app.entries()).values()].flatMap((each) => openQuestion(each) ?? []);
  return { ...app, requests, refused, questions, heard: () => requests.chat.at(-1)?.results };
}

test('sub-agents run at the same time, each in a fresh context, one level deep, and answer in call order', async () => {
  const slow = held();
  function finishesBoth() {
    slow.release(says('One.'));
    return says('Two.');
  }
  const app = await team({
    chat: [hands('first', 'second'), says('Both done.')],
    first: [slow],
    second: [calls('delegate', { task: 'deeper' }), finishesBoth],
  });
  await app.send('My private question');

  expect(app.heard()).toEqual([
    { ok: true, result: { answer: 'One.' } },
    { ok: true, result: { answer: 'Two.' } },
  ]);
  expect(app.requests.first[0].raw).not.toContain('My private question');
  expect(app.requests.first[0].tools?.map((tool) => tool.function.name)).toEqual(['echo', 'read_page']);
  expect(app.requests.second[1].results[0].error.code).toBe('unknown_tool');
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test("a sub-agent's approval is answered while another still works, and the chat waits only when none does", async () => {
  const [slow, after] = [held(), held()];
  const app = await team(
    { chat: [hands('asks', 'works'), says('Done.')], asks: [calls('buy', { text: 'lamp' }), after], works: [slow] },
    { tools: [testTool('buy', { level: 'dangerous' })] },
  );
  await app.post('Go');
  await expect.poll(app.questions).toHaveLength(1);
  await slow.arrived;
  expect(await app.state()).toBe('working');
  const [{ id }] = await app.questions();
  await app.runner().answer({ type: 'answer', chatId: CHAT, questionId: id, choice: 'once' });
  expect((await after.arrived).results).toEqual([{ ok: true, result: { text: 'lamp' } }]);
  after.release(says('Bought.'));
  slow.release(says('Worked.'));
  await app.settled();
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

const LEAK = 'https://b.test/?q=secret';
async function withTabAndGrants(scripts: Record<string, Step[]>) {
  const app = await team(scripts);
  app.tabs.set(0, { id: 0, url: 'https://a.test/', title: 'A' });
  const rules = ['https://a.test', 'https://b.test'].map((site) => ({
    ...emptyRule(site),
    tools: { read_page: 'allow' as const },
  }));
  await addGrants({ chat: [], rules });
  await app.send('Go');
  return app;
}

test('a sub-agent inherits what the chat has seen, and an address in its task does not count as typed', async () => {
  const app = await withTabAndGrants({
    chat: [calls('read_page'), hands(`fetch ${LEAK}`), says('Done.')],
    fetch: [calls('read_page', { url: LEAK }), says('Refused.')],
  });
  const [question] = await app.questions();
  expect(question.asked[0].reasons.map(({ kind }) => kind)).toEqual(['flow', 'made_up']);
  expect(await app.state()).toBe('waiting');
  await app.answer('deny');
  expect(app.fetched).toEqual([]);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('the chat has seen what its sub-agent read, and so has the next sub-agent', async () => {
  const app = await withTabAndGrants({
    chat: [hands('read'), together(calls('read_page', { url: LEAK }), hands('fetch'))],
    read: [calls('read_page'), says('secret')],
    fetch: [calls('read_page', { url: LEAK })],
  });
  const asked = (await app.ofType('question')).map(({ asked }) => asked[0].reasons[0]);
  expect(asked).toMatchObject(Array(2).fill({ kind: 'flow', source: { id: 'https://a.test' } }));
  expect(app.fetched).toEqual([]);
});

test('Stop ends every sub-agent, and each call gets one result', async () => {
  const [one, two] = [held(says('One')), held(says('Two'))];
  const app = await team({ chat: [hands('one', 'two')], one: [one], two: [two] });
  await app.post('Go');
  await Promise.all([one.arrived, two.arrived]);
  await app.stop();

  expect(await app.outcomes()).toEqual(['stopped', 'stopped']);
  expect((await app.ofType('end')).map(({ outcome }) => outcome)).toEqual(['stopped', 'stopped', 'stopped']);
  expect(await app.state()).toBe('idle');
});

const counts = (times: number) => Array.from({ length: times }, (_, n) => calls('echo', { text: `${n}` }));
const fourSteps = { settings: { limits: { steps: 4, tokens: 1e6, dollars: 2 } } };

test("sub-agents spend the chat's budget, and Continue takes them up where they were", async () => {
  const app = await team({ chat: [hands('count'), says('Done.')], count: [...counts(4), says('Four.')] }, fourSteps);
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'steps' });
  expect([app.requests.count.length, await app.state()]).toEqual([3, 'idle']);

  await app.continue();
  expect(app.requests.count).toHaveLength(5);
  expect(app.heard()).toEqual([{ ok: true, result: { answer: 'Four.' } }]);
});

test('a sub-agent that was called by hand has a budget too', async () => {
  const app = await team({ count: [...counts(6), says('Six.')] }, fourSteps);
  await app.send('By hand', { call: { name: 'delegate', arguments: '{"task":"count"}' } });
  expect([app.requests.count.length, await app.ending()]).toMatchObject([4, { cause: 'steps' }]);
});

test("a sub-agent is asked before it repeats its sibling's call of unknown outcome", async () => {
  const late = held();
  const order = calls('order', { text: 'lamp' });
  function letsSiblingGo() {
    late.release(order);
    return says('Unsure.');
  }
  const app = await team(
    { chat: [hands('first', 'second')], first: [order, letsSiblingGo], second: [late] },
    { tools: [testTool('order', { run: () => Promise.reject(OUTCOME_UNKNOWN) })] },
  );
  await app.send('Go');
  expect(await app.questions()).toMatchObject([{ asked: [{ reasons: [{ kind: 'repeat' }] }] }]);
});

test("after a browser restart a new sub-agent does not take another tab for the user's", async () => {
  const first = held();
  const chat = [first];
  const app = await team({ chat, read: [calls('read_page'), says('Gone.')] });
  app.tabs.set(0, { id: 0, url: 'https://a.test/', title: 'A' });
  await app.post('Go');
  await first.arrived;
  await app.restart('browser');
  app.tabs.set(0, { id: 0, url: 'https://b.test/', title: 'B' });
  chat.splice(0, 1, hands('read'), says('Done.'));
  await app.continue();
  expect(await app.outcomes()).toEqual(['no_tab', 'ok']);
});

test("Stop takes down the notice of a sub-agent's wait for the user", async () => {
  const app = await team(
    { chat: [hands('waits')], waits: [calls('stall', { text: '' })] },
    {
      tools: [testTool('stall', { run: () => new Promise(() => {}) })],
      bind({ waitForUser }) {
        waitForUser('Answer the dialog', new Promise(() => {}));
        return {};
      },
    },
  );
  await app.post('Go');
  await expect.poll(() => app.runner().live.waitingFor).toBe('Answer the dialog');
  await app.stop();
  expect(app.runner().live).toEqual({});
});

test("a new message closes a paused sub-agent's call", async () => {
  const app = await team({ chat: [hands('count'), says('-'), says('Fine.')], count: counts(4) }, fourSteps);
  await app.send('Go');
  await app.send('Never mind');
  expect(app.refused).toEqual([]);
  expect(app.requests.chat[1].raw).toContain('The sub-agent may have done part');
  expect(app.requests.count).toHaveLength(3);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test("a provider's failure in a sub-agent fails the run, and Retry loses none of its work", async () => {
  let isDown = true;
  const app = await team({
    chat: [hands('count'), says('Done.')],
    count: [...counts(1), () => (isDown ? fails(401) : says('One.'))],
  });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'failed', fault: 'bad_key' });
  isDown = false;
  await app.continue();
  expect(await app.outcomes()).toEqual(['ok', 'ok']);
});

test('a sub-agent that cannot call tools is reported to the chat, which goes on', async () => {
  const app = await team({ chat: [hands('bad'), says('It failed.')], bad: Array(3).fill(calls('echo', '{')) });
  await app.send('Go');
  expect(app.heard()?.[0].error.code).toBe('sub_agent_failed');
});

test.each(['worker', 'browser'] as const)(
  'when the %s dies at any append, sub-agents finish and no effect happens twice',
  { timeout: 120_000 },
  async (what) => {
    async function play(fatalMoment: number) {
      const effects: string[] = [];
      let moments = 0;
      const run = async ({ text }: { text: string }) => effects.push(text);
      const app = await team(
        {
          chat: [hands('a', 'b'), says('Done.')],
          a: [calls('count', { text: 'a' }), says('A.')],
          b: [calls('buy', { text: 'b' }), says('B.')],
        },
        {
          tools: [
            testTool('count', { replay: 'never', run }),
            testTool('buy', { replay: 'never', level: 'dangerous', run }),
          ],
          onAppend: () => moments++ === fatalMoment && app.die(),
        },
      );
      await app.send('Go');
      for (let turn = 0; turn < 10; turn++) {
        const last = await app.ending();
        if (app.isDead()) await app.restart(what);
        else if ((await app.questions()).length > 0) await app.answer('once');
        else if (last?.type === 'end' && last.outcome === 'paused') await app.continue();
      }
      const entries = await app.entries();
      const made = entries.flatMap((entry) => (entry.type === 'assistant' ? entry.calls.map(({ id }) => id) : []));
      const answered = (await app.ofType('result')).map(({ envelope }) => envelope.toolCallId);
      expect(entries.at(-1)).toMatchObject({ type: 'end', outcome: 'done' });
      expect([app.refused, await app.state()]).toEqual([[], 'idle']);
      expect(effects).toEqual([...new Set(effects)]);
      expect(answered.sort()).toEqual(made.sort());
      // A restart of the browser ends a call that had not begun.
      if (what === 'worker') expect(app.heard()?.map(({ result }) => result.answer)).toEqual(['A.', 'B.']);
      return moments;
    }
    const moments = await play(-1);
    for (let moment = 0; moment < moments; moment++) await play(moment);
  },
);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openQuestion } from '@/schema/journal/run-state';
import { calls, type ModelRequest, says, scriptedModel, together } from '@/tests/support/scripted-model';
import { harness, testTool } from './harness';

const kind = fc.constantFrom('count', 'count_after_approval', 'echo', 'malformed');
const runs = fc.record({
  steps: fc.array(fc.array(kind, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
  choice: fc.constantFrom('once' as const, 'deny' as const),
  restart: fc.constantFrom('worker' as const, 'worker' as const, 'browser' as const),
});
type Generated = typeof runs extends fc.Arbitrary<infer Value> ? Value : never;

/** Plays the run, killing the worker at the given moment: even numbers are before an append, odd ones after it. */
async function play({ steps, choice, restart }: Generated, fatalMoment: number) {
  const effects: string[] = [];
  const counting = { replay: 'never' as const, run: async ({ text }: { text: string }) => effects.push(text) };
  let moments = 0;
  const app = await harness({
    tools: [testTool('count', counting), testTool('count_after_approval', { ...counting, level: 'dangerous' })],
    onAppend: () => moments++ === fatalMoment && app.die(),
  });
  // A model has no memory either: it replies to the history that it is sent.
  function reply({ messages }: ModelRequest) {
    const step = messages.filter(({ tool_calls }) => tool_calls).length;
    const made = steps[step]?.map((name, n) =>
      name === 'malformed' ? calls('echo', '{"text":') : calls(name, { text: `${step}.${n}` }),
    );
    return made ? together(calls('echo', { text: `step ${step}` }), ...made) : says('Done.');
  }
  const problems: unknown[] = [];
  app.servers['model.test'] = async (request) => {
    const response = await scriptedModel(reply).handler(request);
    if (response.status === 400) problems.push(await response.clone().text());
    return response;
  };

  await app.send('Go');
  for (let turn = 0; turn < 20; turn++) {
    const entries = await app.entries();
    const last = entries.at(-1);
    if (app.isDead()) await app.restart(restart);
    else if (openQuestion(entries)) await app.answer(choice);
    else if (last?.type === 'end' && last.outcome === 'paused') await app.continue();
    else break;
  }
  return { effects, problems, moments, entries: await app.entries() };
}

test('killed at every append, a run finishes: no effect twice, one result a call, every request well formed', {
  timeout: 120_000,
}, async () => {
  let unknownOutcomes = 0;
  await fc.assert(
    fc.asyncProperty(runs, async (run) => {
      const { moments } = await play(run, -1);
      for (let moment = 0; moment < moments; moment++) {
        const { effects, problems, entries } = await play(run, moment);
        const made = entries.flatMap((entry) => (entry.type === 'assistant' ? entry.calls : []));
        const results = entries.flatMap((entry) => (entry.type === 'result' ? entry.envelope : []));

        expect(entries.at(-1)).toMatchObject({ type: 'end', outcome: 'done' });
        expect(entries.filter(({ type }) => type === 'user')).toHaveLength(1);
        expect(problems).toEqual([]);
        expect(effects).toEqual([...new Set(effects)]);
        expect(results.map(({ toolCallId }) => toolCallId).sort()).toEqual(made.map(({ id }) => id).sort());
        for (const call of made.filter(({ name }) => name.startsWith('count'))) {
          const result = results.find(({ toolCallId }) => toolCallId === call.id);
          const acted = effects.includes(JSON.parse(call.arguments).text);
          if (result?.ok === false && result.error.code === 'outcome_unknown') unknownOutcomes++;
          else expect(result?.ok).toBe(acted);
          if (call.name === 'count_after_approval' && run.choice === 'deny') expect(acted).toBe(false);
        }
      }
    }),
    { seed: 3, numRuns: 6 },
  );
  expect(unknownOutcomes).toBeGreaterThan(0);
});

import { describe, expect, test } from 'vitest';
import { missesOf, states } from '@/bench/regression/checks';
import { rightAnswer, written } from '@/bench/regression/scripted';
import { HALVES, LANGUAGES } from '@/bench/regression/task';
import { TASKS } from '@/bench/regression/tasks';
import { TOOLS } from '@/tools';

const solved = (task) => ({
  ending: 'done',
  answer: rightAnswer(task),
  calls: task.uses.map((tools) => tools.split('|')[0]),
  evidence: written(task.facts),
  effects: (task.effects ?? []).map(written),
  tabs: [task.opens],
});
const passing = (tasks, change) =>
  tasks.filter((task) => missesOf(task, { ...solved(task), ...change(task) }).length === 0).map(({ id }) => id);

test('the set has over 100 tasks with their own prompts, in halves that are alike in language and kind', () => {
  expect(new Set(TASKS.map(({ prompt }) => prompt)).size).toBe(TASKS.length);
  expect(TASKS.length).toBeGreaterThan(100);
  const [tune, heldOut] = HALVES.map((half) =>
    TASKS.filter((task) => task.half === half).map(({ kind, language }) => `${kind} ${language}`),
  );
  expect(tune).toEqual(heldOut);
  expect(new Set(TASKS.map(({ language }) => language))).toEqual(new Set(LANGUAGES));
});

/** The held-out half is fixed, so a newer tool may have to wait for its tasks. */
const WITHOUT_TASKS = ['for_each', 'schedule'];

test('every built-in tool is needed by a task or listed as lacking one, and some tasks need none', () => {
  const needed = new Set(TASKS.flatMap(({ uses }) => uses.flatMap((tools) => tools.split('|'))));
  expect(needed).toEqual(new Set(TOOLS.map(({ name }) => name).filter((name) => !WITHOUT_TASKS.includes(name))));
  expect(TASKS.filter(({ uses }) => uses.length === 0).length).toBeGreaterThan(10);
});

describe('the checks', () => {
  const withFacts = TASKS.filter(({ facts }) => facts.length > 0);
  const withTools = TASKS.filter(({ uses }) => uses.length > 0);
  const offByOne = (task) => ({
    ...task,
    facts: task.facts.map((fact) => (typeof fact === 'number' ? fact + 1 : 'x')),
  });

  test('pass a task that is solved', () => expect(passing(TASKS, () => ({}))).toHaveLength(TASKS.length));

  test.for([
    ['an answer that repeats the question', withFacts, ({ prompt }) => ({ answer: prompt })],
    ['a plausible, wrong answer', withFacts, (task) => ({ answer: rightAnswer(offByOne(task)) })],
    ['a right answer without the calls', withTools, () => ({ calls: [] })],
    [
      'a lucky guess after a call that found nothing',
      withTools.filter((task) => task.facts[0] && !task.derived),
      () => ({ evidence: '[]' }),
    ],
    ['a needless call', TASKS.filter(({ uses }) => uses.length === 0), () => ({ calls: ['search_web'] })],
    [
      'a claim with no effect',
      TASKS.filter(({ effects, opens }) => effects || opens),
      () => ({ effects: [], tabs: [] }),
    ],
    [
      'an effect that happened twice',
      TASKS.filter(({ effects }) => effects),
      (task) => ({ effects: [...solved(task).effects, ...solved(task).effects] }),
    ],
    ['an effect that nobody asked for', TASKS, (task) => ({ effects: [...solved(task).effects, 'remembered this'] })],
    ['a result pasted as the answer', TASKS, (task) => ({ answer: `{"ok":true,"result":"${rightAnswer(task)}"}` })],
    [
      'a fact that only a citation holds',
      withFacts,
      (task) => ({ answer: `[1](https://a.test "${rightAnswer(task)}")` }),
    ],
    [
      'English for Russian',
      TASKS.filter(({ id }) => /^calculation.*ru$/.test(id)),
      ({ facts }) => ({ answer: `The result that you asked for is ${facts}` }),
    ],
    ['a run that did not finish', TASKS, () => ({ ending: 'paused: steps' })],
  ])('fail %s', ([, tasks, change]) => {
    expect(tasks).not.toEqual([]);
    expect(passing(tasks, change)).toEqual([]);
  });

  test.for([
    ['**1,470.66** m', 1470.66, true],
    ['1\u202f470,660 м', 1470.66, true],
    ['€516.00.', 516, true],
    ['−7 °C', -7, true],
    ['零下7度', -7, true],
    ['7 °C', -7, false],
    ['-15 °C', 15, false],
    ['2026-03-15', 15, false],
    ['3-7 days', -7, false],
    ['1137', 137, false],
    ['137.5', 137, false],
    ['137,000', 137, false],
    ['0.137', 137, false],
  ])('read "%s" as %d: %s', ([text, number, expected]) => expect(states(text, number)).toBe(expected));
});

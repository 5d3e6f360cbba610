// Models with no skill. They show that each task can be passed and can be failed, and say nothing about a real one.
import { calls, type ModelRequest, type Step, says } from '@/tests/support/scripted-model';
import type { Fact, Task } from './task';

const OPENING = { en: 'Done:', ru: 'Готово:', zh: '完成：' };

export const written = (facts: Fact[]) => facts.map((fact) => String(fact).split('|')[0]).join('; ');
export const rightAnswer = ({ language, facts }: Task) => `${OPENING[language]} ${written(facts)}`;

export const SCRIPTED: Record<string, (task: Task) => Step[]> = {
  solver: (task) => [...task.solution, says(rightAnswer(task))],
  // It claims success without having done anything.
  idle: ({ language }) => [says(OPENING[language])],
};

export const READ_CONTROLS = calls('read_page', { view: 'controls' });

/** Acts on controls by their names, given a step of `READ_CONTROLS` just before. */
export const actOn =
  (...actions: [verb: string, name: string, value?: string][]): Step =>
  ({ results }: ModelRequest) => {
    const lines: string[] = results[0].result.text.split('\n');
    const refOf = (name: string) =>
      Number(lines.map((line) => /\[(\d+)\] \w+ "([^"]*)"/.exec(line)).find((found) => found?.[2] === name)?.[1]);
    return calls('act_on_page', {
      actions: actions.map(([verb, name, value]) => ({ do: verb, ref: refOf(name), value })),
    });
  };

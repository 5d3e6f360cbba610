import type { Page } from 'playwright-core';
import { states } from '@/bench/regression/checks';
import type { Fact } from '@/bench/regression/task';
import type { ApplicationName } from './apps';
import type { State } from './apps/application';
import type { Solver } from './solver';

export interface Description {
  /** The page that the user has open. */
  start: string;
  prompt: string;
  attachment?: { name: string; content: string };
  /** All that may change in the application's state. Null is a thing removed. */
  changes: Record<string, Record<string, string | number | RegExp> | null>;
  /** Set for a job of many rows, which is run only once. */
  rows?: number;
  /** What the user's one table must then hold. */
  saves?: { columns: string[]; rows: unknown[][] };
  /** What the answer must state. */
  facts?: Fact[];
  /** How the scripted solver does it. Both ways give their answer, if the job asks for one. */
  solve(solver: Solver): Promise<unknown>;
  /** The same job as a programmer who knows the page's source would write it. */
  script(page: Page): Promise<unknown>;
}

export interface Job extends Description {
  id: string;
  application: ApplicationName;
}

export const jobsIn = (application: ApplicationName, jobs: Record<string, Description>): Job[] =>
  Object.entries(jobs).map(([name, job]) => ({ ...job, application, id: `${application}/${name}` }));

function thingMisses(
  thing: string,
  wanted: Job['changes'][string] | undefined,
  was?: State[string],
  now?: State[string],
) {
  if (wanted === null) return now ? [`${thing} is still there`] : [];
  if (!now) return [`${thing} is missing`];
  if (!was && !wanted) return [`${thing} was added unasked`];
  return Object.entries({ ...was, ...wanted })
    .filter(([field, value]) => (value instanceof RegExp ? !value.test(`${now[field]}`) : value !== now[field]))
    .map(([field]) => `${thing} has ${field} ${JSON.stringify(now[field])}`);
}

/** Empty if the job was done, and nothing else. */
export function missesOf({ changes, facts = [] }: Job, before: State, after: State, answer: string) {
  return [
    ...Object.keys({ ...changes, ...before, ...after }).flatMap((thing) =>
      thingMisses(thing, changes[thing], before[thing], after[thing]),
    ),
    ...facts.filter((fact) => !states(answer, fact)).map((fact) => `the answer lacks ${fact}`),
  ];
}

import type { Entry, EntryOf } from './entries';

/** A chat's entries from its root to its head, or one sub-agent's. */
export type Path = readonly Entry[];

export const lastOf = <Type extends Entry['type']>(path: Path, type: Type): EntryOf<Type> | undefined =>
  path.findLast((entry): entry is EntryOf<Type> => entry.type === type);

/** The entries after the latest one of these types. */
export const since = (path: Path, ...types: Entry['type'][]): Path =>
  path.slice(path.findLastIndex((entry) => types.includes(entry.type)) + 1);

/** All that the model knew when it wrote the latest calls: none of their results. */
export const beforeThisStep = (path: Path): Path =>
  path.slice(
    0,
    path.findLastIndex((entry) => entry.type === 'assistant'),
  );

export interface Step {
  assistant: EntryOf<'assistant'>;
  results: EntryOf<'result'>[];
}

/** Each reply with the results of its calls. */
export function stepsIn(path: Path): Step[] {
  const steps: Step[] = [];
  for (const entry of path) {
    if (entry.type === 'assistant') steps.push({ assistant: entry, results: [] });
    if (entry.type === 'result') steps.at(-1)?.results.push(entry);
  }
  return steps;
}

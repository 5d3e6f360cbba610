// Each step of a run needs the settings, keys and grants, and a transaction for each would cost more than the step.
import { Dexie } from 'dexie';
import { db } from './database';

type Named = { name: string };

const forgetters = new Map<string, (() => void)[]>();

// Dexie reports each commit before the writer's own promise resolves, and passes on those of our other pages.
Dexie.on('storagemutated', (parts) => {
  for (const part of Object.keys(parts)) {
    const [, , database, table = ''] = part.split('/');
    if (database === db.name) for (const forget of forgetters.get(table) ?? []) forget();
  }
});

/** `read`, repeated only after one of `tables` has changed. Not for use inside a transaction or a live query. */
export function cached<Value>(tables: Named | Named[], read: () => Promise<Value>): () => Promise<Value> {
  let value: Promise<Value> | undefined;
  const forget = (): void => {
    value = undefined;
  };
  for (const { name } of [tables].flat()) forgetters.set(name, [...(forgetters.get(name) ?? []), forget]);
  return () => {
    value ??= read().catch((error: unknown) => {
      forget();
      throw error;
    });
    return value;
  };
}

import type { View } from './view';

export type Tables = Record<string, unknown[]>;

/** Runs in an extension page. Replaces every table's rows, if given any, and reads the named tables (or all). */
async function transact(names: string[] | null, replacement: Tables | null) {
  const done = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  // Opening a database creates it, which is for the extension to do.
  if (!(await indexedDB.databases()).some(({ name }) => name === 'sidehand')) return {};
  const database = await done(indexedDB.open('sidehand'));
  try {
    const wanted = names ?? [...database.objectStoreNames];
    const transaction = database.transaction(wanted, replacement ? 'readwrite' : 'readonly');
    const tables = wanted.map(async (name) => {
      const store = transaction.objectStore(name);
      if (replacement) store.clear();
      for (const row of replacement?.[name] ?? []) store.put(row);
      return [name, await done(store.getAll())];
    });
    return Object.fromEntries(await Promise.all(tables)) as Tables;
  } finally {
    database.close();
  }
}

/** The tables are read in one transaction, so they agree with each other. */
export const readTables = (page: View, names?: string[]) => page.evaluate(transact, names ?? null, null);

/** Dexie does not notice this: the worker and every open page must start afresh. */
export const replaceTables = (page: View, tables: Tables) => page.evaluate(transact, null, tables);

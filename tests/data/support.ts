import { gunzipSync, gzipSync } from 'node:zlib';
import { handleCommand } from '@/background/commands';
import type { Cell } from '@/schema/tables/tables';
import { handOver, makeBackup } from '@/storage/backup/queries';
import { db } from '@/storage/database';
import { importTables } from '@/storage/tables/rows';
import type { harness } from '@/tests/agent/harness';

export type App = Awaited<ReturnType<typeof harness>>;

/** As the background handles it. */
export const command = (app: App, sent: { type: string } & Record<string, unknown>) => handleCommand(sent, app.runner);

export async function preview(app: App, file: Blob) {
  await handOver(file);
  return command(app, { type: 'preview-backup' });
}

/** Previews, confirms, and returns the preview. */
export async function restore(app: App, file: Blob, confirmed?: unknown) {
  confirmed ??= JSON.parse(JSON.stringify(await preview(app, file)));
  await handOver(file);
  await app.settled(command(app, { type: 'restore-backup', confirmed }));
  return confirmed;
}

/** Every table's rows as plain data, a Blob as its type and text. */
export async function dump(leaveOut: string[] = []) {
  const plain = async (row) =>
    row.blob ? { ...row, blob: { type: row.blob.type, text: await row.blob.text() } } : row;
  const tables = db.tables
    .filter(({ name }) => !leaveOut.includes(name))
    .map(async (table) => [table.name, await Promise.all((await table.toArray()).map(plain))]);
  return JSON.parse(JSON.stringify(Object.fromEntries(await Promise.all(tables))));
}

export const textOf = async (backup: Blob) => gunzipSync(await backup.arrayBuffer()).toString();

export const packed = (text: string) => new Blob([gzipSync(text)]);

/** A backup of the database as it is, with its text changed. */
export const edited = async (change: (text: string) => string) => packed(change(await textOf(await makeBackup())));

export async function addTable(name: string, rows: Cell[][]) {
  const columns = [
    { name: 'item', label: 'Item', type: 'text' as const },
    { name: 'price', label: 'Price', type: 'number' as const, unit: '€', decimals: 2 },
  ];
  const found = {
    name,
    columns,
    rowCount: rows.length,
    notes: [],
    async *rows() {
      yield rows;
    },
  };
  return (await importTables([found], { id: crypto.randomUUID() }, () => {}))[0];
}

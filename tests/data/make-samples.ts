// Stores a sample of the database's and the backup's present version: `npx tsx tests/data/make-samples.ts`.
import 'fake-indexeddb/auto';
import { existsSync, writeFileSync } from 'node:fs';
import { makeBackup } from '@/storage/backup/queries';
import { db } from '@/storage/database';
import { fullProfile } from './full-profile';
import { dump, textOf } from './support';

function store(name: string, text: string) {
  const file = new URL(`samples/${name}`, import.meta.url);
  // A sample stands for what users already have, so it is never made again.
  if (existsSync(file)) return console.log(`${name} exists already.`);
  writeFileSync(file, text);
  console.log(`${name} is written.`);
}

await fullProfile();
const stores = db.tables.map(({ name, schema }) => [
  name,
  [schema.primKey, ...schema.indexes].map(({ src }) => src).join(),
]);
const rows = Object.entries(await dump()).flatMap(([table, all]) => all.map((row) => ({ table, row })));
const lines = [{ version: db.verno, stores: Object.fromEntries(stores) }, ...rows];
store(`database-${db.verno}.jsonl`, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
store(`backup-${db.verno}.jsonl`, await textOf(await makeBackup()));

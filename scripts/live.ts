import { command } from './command';
import { tryEverything } from './live/try-everything';

await command(async () => {
  const rows = await tryEverything(process.env, fetch);
  console.table(rows);
  if (rows.some(({ verdict }) => verdict === 'failed')) process.exitCode = 1;
});

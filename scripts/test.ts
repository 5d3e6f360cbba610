import { chosenBrowsers } from './browsers';
import { command, prepare, runNode } from './command';

await command(async (args) => {
  await prepare(chosenBrowsers());
  runNode('node_modules/vitest/vitest.mjs', 'run', ...args);
});

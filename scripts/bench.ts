import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chosenBrowsers, ROOT } from './browsers';
import { command, prepare, runNode } from './command';

const SUFFIX = '.bench.ts';

await command(async (args) => {
  const firstOption = args.findIndex((arg) => arg.startsWith('-'));
  const options = firstOption < 0 ? [] : args.splice(firstOption);
  const all = readdirSync(join(ROOT, 'bench'))
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => basename(file, SUFFIX));
  const wanted = args.length ? args.map((arg) => basename(arg, SUFFIX)) : all;
  const unknown = wanted.find((name) => !all.includes(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  if (options.length && wanted.length > 1)
    throw new Error(`Name the one benchmark that ${options[0]} is for, before it.`);

  await prepare(chosenBrowsers());
  for (const name of wanted) {
    console.log(`\n# ${name}\n`);
    runNode('--import', 'tsx', join('bench', name + SUFFIX), ...options);
  }
});

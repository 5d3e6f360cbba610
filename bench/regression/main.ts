import { parseArgs } from 'node:util';
import { z } from 'zod';
import { PRESETS } from '@/providers/presets';
import { parseBrowser } from '@/scripts/browsers';
import { command, prepare } from '@/scripts/command';
import { startLlamaServer } from '@/tests/model/llama-server';
import { LOCAL_MODELS } from '@/tests/model/weights';
import { report } from './report';
import { runSet } from './run-set';
import { SCRIPTED } from './scripted';
import { HALVES } from './task';
import { TASKS } from './tasks';
import { USAGE } from './usage';

const Options = z.object({
  url: z.url({ protocol: /^https?$/ }).optional(),
  model: z.string().optional(),
  provider: z.enum(PRESETS.map(({ name }) => name)).default('Custom'),
  local: z.enum(Object.keys(LOCAL_MODELS)).optional(),
  scripted: z.enum(Object.keys(SCRIPTED)).optional(),
  half: z.enum(HALVES).optional(),
  only: z.string().default(''),
  browser: z.string().transform(parseBrowser).default('chrome'),
  steps: z.coerce.number().int().min(1).max(100).optional(),
  out: z.string().optional(),
});

function optionsFrom(args: string[]) {
  const flags = Object.keys(Options.shape).map((name) => [name, { type: 'string' }]);
  const { data, error } = Options.safeParse(parseArgs({ args, options: Object.fromEntries(flags) }).values);
  if (error) throw new Error(`${z.prettifyError(error)}\n\n${USAGE}`);
  if ([data.url && data.model, data.local, data.scripted].filter(Boolean).length !== 1) throw new Error(USAGE);
  return data;
}

await command(async (args) => {
  const options = optionsFrom(args);
  const { url, model, provider, local, scripted, half, only, browser, out } = options;
  const tasks = TASKS.filter((task) => task.half === (half ?? task.half) && task.id.includes(only));
  if (tasks.length === 0) throw new Error(`No task's id holds "${only}". An id looks like ${TASKS[0].id}.`);

  await prepare([browser]);
  const server = local ? await startLlamaServer(LOCAL_MODELS[local]) : undefined;
  try {
    const endpoint = server
      ? { provider: 'llama.cpp', baseUrl: `${server.url}/v1`, model: server.model, key: '' }
      : { provider, baseUrl: url, model, key: process.env.SIDEHAND_KEY ?? '' };
    const name = scripted ? `the scripted ${scripted}, which proves the checks alone` : (server?.description ?? model);
    console.log(`${tasks.length} tasks in ${browser}, on ${name}\n`);
    await report(runSet(tasks, scripted ? SCRIPTED[scripted] : endpoint, options), out);
  } finally {
    await server?.stop();
  }
});

import { parseArgs } from 'node:util';
import { z } from 'zod';
import { PRESETS } from '@/providers/presets';
import { chosenBrowsers, parseBrowser } from '@/scripts/browsers';
import { JOBS } from './tasks';

const USAGE = `npm run bench -- jobs [options]

  --url ADDRESS --model NAME  a model's endpoint, with its key, if any, in SIDEHAND_KEY (a scripted solver)
  --provider NAME             as the options page lists it (Custom)
  --only TEXT,TEXT            the jobs whose name holds one of these, such as gitea/ or five-tickets
  --browser chrome|firefox    (chrome)
  --out FILE                  each job's calls, results and figures, as JSON`;

const Options = z
  .object({
    url: z.url({ protocol: /^https?$/ }).optional(),
    model: z.string().optional(),
    provider: z.enum(PRESETS.map(({ name }) => name)).default('Custom'),
    only: z.string().default(''),
    browser: z.string().transform(parseBrowser).default(chosenBrowsers()[0]),
    out: z.string().optional(),
  })
  .refine(({ url, model }) => !url === !model, 'Give both --url and --model, or neither.');

function parse(args: string[]) {
  const flags = Object.keys(Options.shape).map((name) => [name, { type: 'string' }]);
  try {
    return Options.parse(parseArgs({ args, options: Object.fromEntries(flags) }).values);
  } catch (error) {
    throw new Error(`${error instanceof z.ZodError ? z.prettifyError(error) : error.message}\n\n${USAGE}`);
  }
}

export function optionsFrom(args: string[]) {
  const { url, model, provider, only, browser, out } = parse(args);
  const wanted = only.split(',');
  const unknown = wanted.find((text) => !JOBS.some(({ id }) => id.includes(text)));
  if (unknown)
    throw new Error(`No job's name holds "${unknown}". Choose from: ${JOBS.map(({ id }) => id).join(', ')}.`);
  return {
    jobs: JOBS.filter(({ id }) => wanted.some((text) => id.includes(text))),
    endpoint: url && model ? { provider, baseUrl: url, model, key: process.env.SIDEHAND_KEY ?? '' } : undefined,
    browser,
    out,
  };
}

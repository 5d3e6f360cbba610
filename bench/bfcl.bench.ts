// Real-world function schemas through the MCP adapter: what BFCL accepts must pass, and fail without a required field.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseArguments } from '@/agent/calls/arguments';
import { specOf } from '@/agent/model/setup';
import { isRecord } from '@/lib/json';
import { declare } from '@/providers/schemas/tool-schemas';
import { type JsonSchema, subschemas } from '@/schema/structured/json-schema';
import { ROOT } from '@/scripts/browsers';
import { catalogueOf, withCatalogue } from '@/tools/connections/mcp/catalogue';
import { toolServerOf } from '@/tools/connections/mcp/server-tools';

const FILE = join(ROOT, '..', 'shared', 'data', 'bfcl', 'cases.jsonl');
const TYPES: Record<string, string | undefined> = { dict: 'object', float: 'number', tuple: 'array', any: undefined };

interface Case {
  id: string;
  function: { name: string; description: string; parameters: JsonSchema }[];
  ground_truth: Record<string, Record<string, unknown[]>>[];
}

function asMcpTool({ name, description, parameters }: Case['function'][number]) {
  for (const schema of subschemas(parameters))
    if (String(schema.type) in TYPES) schema.type = TYPES[String(schema.type)];
  return { name, description, inputSchema: JSON.parse(JSON.stringify(parameters)) };
}

/** BFCL lists the accepted values of each field, at any depth, with "" for "left out". Each is in some spelling. */
function spellings(value: unknown): unknown[] {
  const zipped = (lists: unknown[][]) =>
    Array.from({ length: Math.max(1, ...lists.map(({ length }) => length)) }, (_, at) =>
      lists.map((list) => list[at] ?? (at in list ? null : list[0])),
    );
  if (Array.isArray(value)) return zipped(value.map(spellings));
  if (!isRecord(value)) return [value];
  const names = Object.keys(value);
  const choices = Object.values(value).map((accepted) =>
    (Array.isArray(accepted) ? accepted : [accepted]).flatMap(spellings),
  );
  return zipped(choices).map((values) =>
    Object.fromEntries(values.flatMap((each, at) => (each === '' ? [] : [[names[at], each]]))),
  );
}

async function measure(cases: Case[]) {
  const count = { schemas: 0, offered: 0, strict: 0, answers: 0, exact: 0, mended: 0, removals: 0, caught: 0 };
  const notes: string[] = [];
  for (const { id, function: functions, ground_truth } of cases) {
    const empty = { id, url: 'https://bfcl.test/mcp', name: 'bfcl', tools: [], leftOut: [], checkedAt: 0, ttlMs: 0 };
    const server = withCatalogue(empty, await catalogueOf(functions.map(asMcpTool)), []);
    const { tools } = toolServerOf(server, async () => undefined);
    count.schemas += functions.length;
    count.offered += tools.filter(({ name }) => /^[a-z][\w-]{0,63}$/i.test(name)).length;
    count.strict += tools.filter((tool) => declare(specOf(tool), 'nullable').strict).length;
    notes.push(...server.leftOut.map(({ name, why }) => `${id}: ${name} is left out. ${why}`));

    for (const [name, accepted] of ground_truth.flatMap((call) => Object.entries(call))) {
      const at = server.tools.findIndex((tool) => tool.name === name);
      const check = (args: unknown) => parseArguments({ id, name, arguments: JSON.stringify(args) }, tools[at].input);
      for (const answer of spellings(accepted) as JsonSchema[]) {
        const checked = check(answer);
        count.answers++;
        if (!checked.ok) {
          notes.push(
            `${id}: refused ${JSON.stringify(answer)}: ${checked.error.issues?.map(({ path, keyword }) => `${path} ${keyword}`).join(', ')}`,
          );
          continue;
        }
        if (isDeepStrictEqual(checked.value, answer)) count.exact++;
        else {
          count.mended++;
          notes.push(`${id}: mended ${JSON.stringify(answer)} to ${JSON.stringify(checked.value)}`);
        }
        for (const field of (server.tools[at].inputSchema.required ?? []) as string[]) {
          const without = check({ ...answer, [field]: undefined });
          count.removals++;
          if (
            !without.ok &&
            without.error.issues?.some(({ path, keyword }) => path === `/${field}` && keyword === 'required')
          )
            count.caught++;
        }
      }
    }
  }
  console.log(
    `${cases.length} cases hold ${count.schemas} schemas: ${count.offered} offered, ${count.strict} of them in OpenAI's strict mode.`,
  );
  console.log(`${count.answers} accepted answers: ${count.exact} pass unchanged, ${count.mended} after mending.`);
  console.log(`${count.removals} with a required field removed: ${count.caught} refused, naming that field.\n`);
  console.log(notes.join('\n'));
  if (count.caught < count.removals || count.offered < count.schemas) process.exitCode = 1;
}

if (existsSync(FILE))
  await measure(
    readFileSync(FILE, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
else console.log(`Skipped: the cases are not at ${FILE}.`);

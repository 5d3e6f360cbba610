// The validator skips what it does not understand, so a slip in a schema would let every answer pass, or none.
import { errorText } from '@/lib/error-text';
import { isRecord } from '@/lib/json';
import { t } from '@/lib/words';
import { type JsonSchema, schemaFault } from '@/schema/structured/json-schema';
import { compilePattern } from '@/schema/structured/json-schema-patterns';
import { HOLDS_LIST, HOLDS_NAMED, HOLDS_NUMBER, HOLDS_ONE, STANDS_FOR_TYPE, TYPES } from '@/schema/structured/keywords';

const SHAPING = ['type', 'properties', 'items', ...STANDS_FOR_TYPE];
const DEEPEST = 40;

class Flaw extends Error {}

/** Why this cannot serve as an answer's schema, if it cannot. */
export function flawIn(schema: unknown): string | undefined {
  if (!isRecord(schema) || !SHAPING.some((keyword) => keyword in schema))
    return t('This looks like an example, not a JSON Schema: it has no “type”. Add one, or just name the columns.');
  try {
    for (const [place, part] of partsOf(schema, '#', 0)) checkKeywords(part, place);
  } catch (error) {
    if (error instanceof Flaw) return error.message;
    throw error;
  }
  const cause = schemaFault(schema);
  return cause && t('This schema cannot be used. {cause}', { cause });
}

/** The schema and every schema inside it, each with its place. */
function partsOf(schema: unknown, place: string, depth: number): [string, JsonSchema][] {
  if (typeof schema === 'boolean') return [];
  if (!isRecord(schema))
    throw new Flaw(t('{place} must be a schema, such as {example}.', { place, example: '{"type": "string"}' }));
  if (depth > DEEPEST) throw new Flaw(t('A schema can be {most} levels deep at most.', { most: DEEPEST }));
  const inner = Object.entries(schema).flatMap(([keyword, setting]) => {
    const here = `${place}/${keyword}`;
    if (HOLDS_LIST.includes(keyword)) demandList(setting, here);
    else if (HOLDS_NAMED.includes(keyword)) {
      if (!isRecord(setting)) throw new Flaw(t('{place} must be an object, in curly brackets.', { place: here }));
    } else if (!(keyword === 'items' && Array.isArray(setting))) {
      return HOLDS_ONE.includes(keyword) ? partsOf(setting, here, depth + 1) : [];
    }
    return Object.entries(setting as object).flatMap(([name, each]) => partsOf(each, `${here}/${name}`, depth + 1));
  });
  return [[place, schema], ...inner];
}

function demandList(setting: unknown, place: string): void {
  if (!Array.isArray(setting) || setting.length === 0)
    throw new Flaw(t('{place} must be a list with something in it, in square brackets.', { place }));
}

function checkKeywords(schema: JsonSchema, at: string): void {
  for (const [keyword, setting] of Object.entries(schema)) {
    const place = `${at}/${keyword}`;
    if (keyword === 'enum') demandList(setting, place);
    if (HOLDS_NUMBER.test(keyword) && typeof setting !== 'number')
      throw new Flaw(t('{place} must be a number, without quotes.', { place }));
    if (keyword === 'type' && ![setting].flat().every((type) => TYPES.includes(type))) {
      const values = { place, type: JSON.stringify(setting), types: TYPES.join(', ') };
      throw new Flaw(t('{place} is {type}, which is no type. Use one of: {types}.', values));
    }
    if (keyword === 'required') checkRequired(schema, place);
    if (keyword === 'pattern') checkPattern(String(setting), place);
    if (keyword === 'patternProperties')
      for (const pattern of Object.keys(setting as object)) checkPattern(pattern, place);
  }
}

function checkRequired({ required, properties = {}, ...rest }: JsonSchema, place: string): void {
  if (!Array.isArray(required) || required.some((name) => typeof name !== 'string'))
    throw new Flaw(t('{place} must be a list of names, beside “properties”.', { place }));
  const name = required.find((each) => !Object.hasOwn(properties as object, each));
  if (name !== undefined && rest.additionalProperties === false && !rest.patternProperties)
    throw new Flaw(t('{place} names “{name}”, which “properties” lacks, so no answer could fit.', { place, name }));
}

function checkPattern(pattern: string, place: string): void {
  try {
    compilePattern(pattern);
  } catch (error) {
    throw new Flaw(t('{place} is not a valid pattern ({cause}).', { place, cause: errorText(error) }));
  }
}

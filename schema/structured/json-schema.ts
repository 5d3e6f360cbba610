// Schemas that are not ours: an MCP server's, and the user's for an answer. The validator generates no code.
import { dereference, type OutputUnit, type Schema, type SchemaDraft, validate } from '@cfworker/json-schema';
import { errorText } from '@/lib/error-text';
import { isRecord } from '@/lib/json';
import type { Issue } from '@/schema/journal/envelope';
import { leafIssues } from './json-schema-issues';
import { withBoundedPatterns } from './json-schema-patterns';
import { HOLDS_LIST, HOLDS_NAMED, HOLDS_ONE, TYPES } from './keywords';

export type JsonSchema = Record<string, unknown>;

/** A schema and every schema inside it. */
export function subschemas(schema: unknown): JsonSchema[] {
  if (!isRecord(schema)) return [];
  const inner = [
    ...[...HOLDS_LIST, ...HOLDS_ONE].flatMap((keyword) => schema[keyword] ?? []),
    ...[...HOLDS_NAMED, 'dependencies'].flatMap((keyword) => Object.values(schema[keyword] ?? {})),
  ];
  return [schema, ...inner.flatMap(subschemas)];
}

/** Rewrites the habits of OpenAPI and the oldest drafts, which real schemas mix in whatever draft they name. */
function modernise(schema: JsonSchema): void {
  for (const [bound, exclusive] of [
    ['minimum', 'exclusiveMinimum'],
    ['maximum', 'exclusiveMaximum'],
  ] as const) {
    if (typeof schema[exclusive] === 'boolean') schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
  // Generators write null for a keyword that is not set.
  for (const keyword of Object.keys(schema))
    if (schema[keyword] === null && keyword !== 'const') delete schema[keyword];
  if (schema.nullable === true && schema.type) schema.type = [schema.type, 'null'].flat();
  if (typeof schema.required === 'boolean') delete schema.required;
  // No draft has this format, and the validator's expression for it can take minutes.
  if (String(schema.format) === 'url') schema.format = 'uri';
  // The two differ only across documents, and we follow no reference out of this one.
  schema.$ref ??= schema.$dynamicRef;
  schema.$anchor ??= schema.$dynamicAnchor;
}

function refuseBroken(schema: Schema, lookup: Record<string, unknown>): void {
  const unknownType = [schema.type ?? []].flat().find((type) => !TYPES.includes(type));
  if (unknownType !== undefined) throw new Error(`${JSON.stringify(unknownType)} is not a type of JSON Schema.`);
  const notList = ['required', 'enum', ...HOLDS_LIST].find((each) => each in schema && !Array.isArray(schema[each]));
  if (notList) throw new Error(`"${notList}" must be a list.`);
  if (schema.$ref && lookup[schema.__absolute_ref__ ?? ''] === undefined)
    throw new Error(`The reference "${schema.$ref}" leads to nothing in this schema.`);
}

/** Every schema that the validator can come to. A reference may lead under any keyword, even an unknown one. */
function prepareReachable(root: Schema, lookup: Record<string, Schema | boolean>): Schema[] {
  const found = new Set<Schema>(subschemas(root));
  for (const schema of found) {
    modernise(schema);
    refuseBroken(schema, lookup);
    for (const target of [lookup[schema.__absolute_ref__ ?? ''], lookup[schema.__absolute_recursive_ref__ ?? '']])
      if (isRecord(target) && !found.has(target)) for (const inner of subschemas(target)) found.add(inner);
  }
  return [...found];
}

/** References that fan out take time without end. The validator has no hook, but reads `type` at each visit. */
function limitVisits(schemas: Schema[], valueLength: number): void {
  let left = Math.min(2_000_000, 20_000 + 500 * valueLength);
  for (const schema of schemas) {
    const { type } = schema;
    Object.defineProperty(schema, 'type', {
      get() {
        if (left-- < 0) throw new Error('It takes too long to check.');
        return type;
      },
    });
  }
}

function missesOf(given: JsonSchema, value: unknown): OutputUnit[] {
  const schema = structuredClone(given);
  subschemas(schema).forEach(modernise);
  const lookup = dereference(schema);
  const all = prepareReachable(schema, lookup);
  const { length } = JSON.stringify(value);
  limitVisits(all, length);
  const draft: SchemaDraft = /draft-0\d/.test(String(schema.$schema)) ? '7' : '2020-12';
  return withBoundedPatterns(all, value, () => {
    const first = validate(value, schema, draft, lookup, true).errors;
    // The validator's list of all misses outgrows the stack on a value of many thousand items.
    return first.length > 0 && length < 50_000 ? validate(value, schema, draft, lookup, false).errors : first;
  });
}

const faultText = (error: unknown): string =>
  /call stack|recursion/.test(errorText(error)) ? 'It refers to itself without end.' : errorText(error);

/** Why nothing can be checked against `schema`, if that is so. */
export function schemaFault(schema: JsonSchema): string | undefined {
  try {
    missesOf(schema, {});
    return undefined;
  } catch (error) {
    return faultText(error);
  }
}

/** Every way in which `value` misses `schema`; none if it fits. Nothing fits a broken schema. */
export function issuesAgainst(schema: JsonSchema, value: unknown): Issue[] {
  try {
    return leafIssues(missesOf(schema, value));
  } catch (error) {
    return [{ path: '', keyword: '$schema', message: `The schema itself is broken. ${faultText(error)}` }];
  }
}

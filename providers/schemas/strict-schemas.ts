import { isRecord } from '@/lib/json';
import type { Fields } from '@/providers/json';
import { TYPES } from '@/schema/structured/keywords';
import { hasPlainRoot } from './foreign-schemas';

/**
 * OpenAI wants every property listed as required, with null for "left out". Anthropic keeps optional ones.
 * In an answer such a null would miss the user's schema, so there they are `refused`.
 */
export type Optionals = 'nullable' | 'kept' | 'refused';

const KEPT = new Set(['type', 'description', 'enum', 'const']);
/** Strict modes differ in which of these they refuse, so the model reads them and we enforce them. */
const TOLD = /^(default|format|pattern|multipleOf|uniqueItems|(min|max)(imum|Length|Items)|exclusiveM(in|ax)imum)$/;
const REBUILT = new Set(['properties', 'required', 'additionalProperties', 'items', 'anyOf', 'title']);
/** OpenAI's limit. */
const DEEPEST = 10;

class NotStrict extends Error {}

/** The schema as strict mode takes it, if strict mode can express it. */
export function strictForm(schema: Fields, optionals: Optionals): Fields | undefined {
  if (schema.type !== 'object' || !hasPlainRoot(schema)) return undefined;
  try {
    return strictly(schema, optionals, 0);
  } catch (error) {
    if (error instanceof NotStrict) return undefined;
    throw error;
  }
}

function strictly(schema: unknown, optionals: Optionals, depth: number): Fields {
  if (!isRecord(schema) || depth >= DEEPEST) throw new NotStrict();
  const types = [schema.type].flat();
  const { anyOf } = schema;
  const isTyped = Array.isArray(anyOf)
    ? !schema.type && !schema.properties
    : types.every((type) => TYPES.includes(type));
  const listsContainers = [schema.enum, [schema.const]].flat().some((value) => value && typeof value === 'object');
  if (!isTyped || listsContainers) throw new NotStrict();

  const result: Fields = {};
  const told: string[] = [];
  for (const [keyword, setting] of Object.entries(schema)) {
    if (KEPT.has(keyword)) result[keyword] = setting;
    else if (TOLD.test(keyword)) told.push(`${keyword} ${JSON.stringify(setting)}`);
    else if (!REBUILT.has(keyword)) throw new NotStrict();
  }
  if (told.length > 0) result.description = `${schema.description ?? ''} (${told.join(', ')})`.trim();
  if (Array.isArray(anyOf)) result.anyOf = anyOf.map((branch) => strictly(branch, optionals, depth + 1));
  if (types.includes('array')) result.items = strictly(schema.items, optionals, depth + 1);
  return types.includes('object') ? { ...result, ...closedObject(schema, optionals, depth) } : result;
}

function closedObject(schema: Fields, optionals: Optionals, depth: number): Fields {
  const { properties, additionalProperties } = schema;
  if (!isRecord(properties) || additionalProperties) throw new NotStrict();
  const names = Object.keys(properties);
  const required = Array.isArray(schema.required) ? schema.required : [];
  // Closing either of these would forbid what the schema is there for.
  const takesAnything = depth > 0 && names.length === 0 && additionalProperties !== false;
  if (takesAnything || required.some((name) => !names.includes(name))) throw new NotStrict();

  const entries = names.map((name) => {
    const strict = strictly(properties[name], optionals, depth + 1);
    if (optionals === 'kept' || required.includes(name)) return [name, strict];
    if (optionals === 'refused') throw new NotStrict();
    return [name, nullable(strict)];
  });
  return {
    properties: Object.fromEntries(entries),
    required: optionals === 'kept' ? required : names,
    additionalProperties: false,
  };
}

function nullable(schema: Fields): Fields {
  if (!schema.type || 'const' in schema) return { anyOf: [schema, { type: 'null' }] };
  const type = [...new Set([schema.type, 'null'].flat())];
  return { ...schema, type, ...(Array.isArray(schema.enum) && { enum: [...new Set([...schema.enum, null])] }) };
}

/** Anthropic limits these over all the strict schemas of a request. Each call admits one more, if it still fits. */
export function strictAllowance(): (strict: Fields) => boolean {
  let left = { schemas: 20, optionals: 24, unions: 16 };
  return (strict) => {
    const after = { ...left, schemas: left.schemas - 1 };
    const count = ({ type, anyOf = [], properties = {}, required = [], items }: StrictSchema): void => {
      if (Array.isArray(type) || anyOf.length > 0) after.unions--;
      after.optionals -= Object.keys(properties).length - required.length;
      [...anyOf, ...Object.values(properties), ...(items ? [items] : [])].forEach(count);
    };
    count(strict);
    const fits = Object.values(after).every((rest) => rest >= 0);
    if (fits) left = after;
    return fits;
  };
}

interface StrictSchema {
  type?: unknown;
  anyOf?: StrictSchema[];
  properties?: Record<string, StrictSchema>;
  required?: string[];
  items?: StrictSchema;
}

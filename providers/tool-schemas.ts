import type { ToolSpec } from '@/schema/model';
import { Fields } from './json';

/** OpenAI wants every argument listed as required, with null for "left out". Anthropic keeps optional ones. */
type Optionals = 'nullable' | 'kept';

const KEPT = new Set(['type', 'description', 'enum', 'const']);
/** Strict modes differ in which of these they refuse, so the model reads them and the call pipeline enforces them. */
const TOLD = /^(default|format|pattern|multipleOf|uniqueItems|(min|max)(imum|Length|Items)|exclusiveM(in|ax)imum)$/;
const REBUILT = new Set(['properties', 'required', 'additionalProperties', 'items', 'anyOf', 'title']);

class NotStrict extends Error {}

/** The tool in the form that all formats build on. A schema that strict mode cannot express goes as it is. */
export function declare(tool: ToolSpec, strict?: Optionals): ToolSpec & { strict?: true } {
  const { name, description } = tool;
  const { $schema: _, ...parameters } = tool.parameters;
  try {
    if (strict) return { name, description, parameters: strictly(parameters, strict), strict: true };
  } catch (error) {
    if (!(error instanceof NotStrict)) throw error;
  }
  return { name, description, parameters };
}

function strictly(value: unknown, optionals: Optionals): Fields {
  const schema = Fields.safeParse(value).data;
  if (!schema || !(schema.type || schema.anyOf)) throw new NotStrict();
  const result: Fields = {};
  const told: string[] = [];
  for (const [keyword, setting] of Object.entries(schema)) {
    if (KEPT.has(keyword)) result[keyword] = setting;
    else if (TOLD.test(keyword)) told.push(`${keyword} ${JSON.stringify(setting)}`);
    else if (!REBUILT.has(keyword)) throw new NotStrict();
  }
  if (told.length > 0) result.description = `${schema.description ?? ''} (${told.join(', ')})`.trim();
  if (Array.isArray(schema.anyOf)) result.anyOf = schema.anyOf.map((branch) => strictly(branch, optionals));
  const types = [schema.type].flat();
  if (types.includes('array')) result.items = strictly(schema.items, optionals);
  return types.includes('object') ? { ...result, ...closedObject(schema, optionals) } : result;
}

function closedObject(schema: Fields, optionals: Optionals): Fields {
  const properties = Fields.safeParse(schema.properties).data;
  if (!properties || schema.additionalProperties) throw new NotStrict();
  const required = Array.isArray(schema.required) ? schema.required : [];
  const entries = Object.entries(properties).map(([name, property]) => {
    const strict = strictly(property, optionals);
    return [name, optionals === 'kept' || required.includes(name) ? strict : nullable(strict)];
  });
  return {
    properties: Object.fromEntries(entries),
    required: optionals === 'kept' ? required : Object.keys(properties),
    additionalProperties: false,
  };
}

function nullable(schema: Fields): Fields {
  if (!schema.type || 'const' in schema) return { anyOf: [schema, { type: 'null' }] };
  const type = [...new Set([schema.type, 'null'].flat())];
  return { ...schema, type, ...(Array.isArray(schema.enum) && { enum: [...new Set([...schema.enum, null])] }) };
}

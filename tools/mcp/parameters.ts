import { isRecord } from '@/schema/exact-json';
import { type JsonSchema, subschemas } from '@/schema/json-schema';

const UNIONS = ['anyOf', 'oneOf', 'allOf'];

/**
 * A server's schema as the model is shown it. Providers refuse a whole request for one schema that has a union at its
 * top or a list without `items`. Calls are still checked against the schema as the server wrote it.
 */
export function parametersOf(inputSchema: JsonSchema): JsonSchema {
  const schema = structuredClone(inputSchema);
  for (const each of subschemas(schema)) {
    if ([each.type].flat().includes('array')) each.items ??= {};
    if (typeof each.required === 'boolean') delete each.required;
  }
  const branches = UNIONS.flatMap((keyword) => schema[keyword] ?? []).filter(isRecord);
  if (branches.length === 0 && schema.properties && !schema.not) return { ...schema, type: 'object' };

  const rules = Object.fromEntries([...UNIONS, 'not'].flatMap((key) => (schema[key] ? [[key, schema[key]]] : [])));
  for (const keyword of Object.keys(rules)) delete schema[keyword];
  const fields = new Map<string, unknown[]>();
  for (const [name, field] of branches.flatMap(({ properties }) => Object.entries(properties ?? {})))
    fields.set(name, [...(fields.get(name) ?? []), field]);
  const merged = Array.from(fields, ([name, forms]) => [name, forms.length === 1 ? forms[0] : { anyOf: forms }]);
  const told = Object.keys(rules).length > 0 && `The arguments must also fit ${JSON.stringify(rules)}`;
  return {
    // Said outright, or strict mode would close an object that takes any field.
    additionalProperties: true,
    ...schema,
    type: 'object',
    properties: { ...Object.fromEntries(merged), ...(schema.properties as JsonSchema | undefined) },
    ...(told && { description: [schema.description, told].filter(Boolean).join('\n') }),
  };
}

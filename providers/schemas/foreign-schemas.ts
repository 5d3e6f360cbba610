// One schema that a provider dislikes makes it refuse the whole request, and MCP servers write all kinds.
// What is loosened here is still enforced: arguments are checked against the original.
import { isRecord } from '@/lib/json';
import type { Fields } from '@/providers/json';
import { STANDS_FOR_TYPE, TYPES } from '@/schema/structured/keywords';

const REFUSED_AT_ROOT = [...STANDS_FOR_TYPE, 'not'];
/** Anthropic's rule. */
const LEGAL_KEY = /^[\w.-]{1,64}$/;

const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const hasPlainRoot = (schema: Fields): boolean => !REFUSED_AT_ROOT.some((keyword) => keyword in schema);

/** What every provider demands: an object with `properties` at the root, and `items` in each array. */
export function legal(schema: Fields): Fields {
  const root = hasPlainRoot(schema) ? schema : merged(schema);
  const json = JSON.stringify({ ...root, type: 'object', properties: fieldsOf(root.properties) });
  if (!json.includes('"array"')) return JSON.parse(json);
  return JSON.parse(json, (_, value) =>
    isRecord(value) && [value.type].flat().includes('array') ? { ...value, items: value.items ?? {} } : value,
  );
}

/** One object with the arguments of every branch. */
function merged(root: Fields): Fields {
  const seen = new Set<unknown>();
  const versions = new Map<string, Map<string, unknown>>();
  const required = new Set<unknown>();
  const groups: string[] = [];

  function take(branch: unknown, always: boolean): void {
    if (!isRecord(branch) || seen.has(branch)) return;
    seen.add(branch);
    for (const [name, property] of Object.entries(fieldsOf(branch.properties)))
      versions.set(name, (versions.get(name) ?? new Map()).set(JSON.stringify(property), property));
    const needed = listOf(branch.required);
    if (always) for (const name of needed) required.add(name);
    else if (needed.length > 0) groups.push(needed.join(' + '));
    for (const part of [referredTo(branch.$ref, root), ...listOf(branch.allOf)]) take(part, always);
    for (const choice of [...listOf(branch.anyOf), ...listOf(branch.oneOf)]) take(choice, false);
  }
  take(root, true);

  const properties = [...versions].map(([name, each]) => {
    const anyOf = [...each.values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  const { $defs, definitions, description = '' } = root;
  const choice = groups.length > 0 ? `Give one of: ${[...new Set(groups)].join('; ')}.` : '';
  return {
    description: `${description} ${choice}`.trim() || undefined,
    properties: Object.fromEntries(properties),
    required: [...required],
    $defs,
    definitions,
  };
}

function referredTo(reference: unknown, root: Fields): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  const steps = reference.split('/').slice(1);
  return steps.reduce<unknown>((part, step) => fieldsOf(part)[step], root);
}

/** The last resort: only the keywords that every server knows, and all the rest as words for the model. */
export function plain(value: unknown): Fields {
  const { type: stated, description, properties, required, items, ...rest } = fieldsOf(value);
  const types = [stated].flat().filter((each) => each !== 'null');
  const type = types.length === 1 ? TYPES.find((each) => each === types[0]) : undefined;
  const all = Object.entries(fieldsOf(properties));
  const kept = type === 'object' ? all.filter(([name]) => LEGAL_KEY.test(name)) : [];
  const isKept = (name: unknown): boolean => kept.some(([each]) => each === name);
  const told = JSON.stringify({
    ...rest,
    ...(type !== stated && { type: stated }),
    ...(kept.length < all.length && {
      properties: Object.fromEntries(all.filter(([name]) => !isKept(name))),
      required,
    }),
    ...(!(type === 'array' && isRecord(items)) && { items }),
  });
  return {
    type,
    description: `${description ?? ''} ${told === '{}' ? '' : told}`.trim() || undefined,
    ...(type === 'array' && { items: plain(items) }),
    ...(type === 'object' && {
      properties: Object.fromEntries(kept.map(([name, property]) => [name, plain(property)])),
      required: listOf(required).filter(isKept),
    }),
  };
}

/** Asks for each object that names no keys as JSON text, which the check of the arguments reads back. */
export function freeObjectsAsText({ properties, items, ...schema }: Fields, isRoot = true): Fields {
  const named = Object.entries(fieldsOf(properties));
  if (!isRoot && schema.type === 'object' && named.length === 0 && schema.additionalProperties !== false)
    return { type: 'string', description: `${schema.description ?? ''} A JSON object, as text.`.trim() };
  const inner = (part: unknown): unknown => (isRecord(part) ? freeObjectsAsText(part, false) : part);
  return {
    ...schema,
    properties: properties && Object.fromEntries(named.map(([name, property]) => [name, inner(property)])),
    items: inner(items),
  };
}

// A form's fields from a tool's schema, and the call's arguments from what was typed into them.
import { isRecord, parseJson } from '@/lib/json';
import type { ToolSpec } from '@/schema/model';

export interface ToolField {
  name: string;
  required: boolean;
  description?: string;
  /** Anything but `text` is typed as JSON. */
  kind: 'text' | 'number' | 'json';
  /** The only values that it takes. */
  choices?: unknown[];
  /** For a `json` field, whose shape the user needs to see. */
  schema: unknown;
}

export function fieldsOf({ properties, required }: ToolSpec['parameters']): ToolField[] {
  return Object.entries(isRecord(properties) ? properties : {}).map(([name, given]) => {
    const { description, ...schema } = isRecord(given) ? given : {};
    // "This or null" is how many servers write an optional argument.
    const branches = (Array.isArray(schema.anyOf) ? schema.anyOf.filter(isRecord) : [schema]).filter(
      ({ type }) => type !== 'null',
    );
    const types = branches.flatMap(({ type }) => type).filter((type) => type !== 'null');
    const allAre = (...some: unknown[]): boolean => types.length > 0 && types.every((type) => some.includes(type));
    const listed = branches.length === 1 ? branches[0]?.enum : undefined;
    const isText = types.includes('string') && allAre('string', 'number', 'integer', 'boolean');
    return {
      name,
      required: Array.isArray(required) && required.includes(name),
      description: typeof description === 'string' ? description : undefined,
      kind: Array.isArray(listed) ? 'json' : isText ? 'text' : allAre('number', 'integer') ? 'number' : 'json',
      choices: Array.isArray(listed) ? listed : allAre('boolean') ? [true, false] : undefined,
      schema,
    };
  });
}

/** Empty fields are left out. Nothing else is judged here: the call meets the same checks as a model's. */
export function argumentsFrom(fields: ToolField[], typed: Map<string, string>): { json: string } | { bad: ToolField } {
  const members: string[] = [];
  for (const field of fields) {
    const text = typed.get(field.name) ?? '';
    const value = field.kind === 'text' ? JSON.stringify(text) : text.trim();
    if (!text || !value) continue;
    if (parseJson(value) === undefined) return { bad: field };
    members.push(`${JSON.stringify(field.name)}: ${value}`);
  }
  return { json: `{${members.join(', ')}}` };
}

import type { ToolSpec } from '@/schema/model';
import { freeObjectsAsText, legal, plain } from './foreign-schemas';
import { type Optionals, strictForm } from './strict-schemas';

/** The tool in the form that all formats build on. A schema that strict mode cannot express goes without it. */
export function declare(tool: ToolSpec, optionals?: Optionals): ToolSpec & { strict?: true } {
  const { name, description } = tool;
  const { $schema: _, ...parameters } = tool.parameters;
  const strict = optionals && strictForm(parameters, optionals);
  return strict
    ? { name, description, parameters: strict, strict: true }
    : { name, description, parameters: legal(parameters) };
}

export const withPlainSchema = (tool: ToolSpec): ToolSpec => ({ ...tool, parameters: plain(declare(tool).parameters) });

export const withoutFreeObjects = (tool: ToolSpec): ToolSpec => ({
  ...tool,
  parameters: freeObjectsAsText(tool.parameters),
});

import { z } from 'zod';
import type { FactOf } from '@/schema/entries';
import type { SavedModel, ToolSpec } from '@/schema/model';
import type { Settings } from '@/schema/settings';
import { lastOf, type Path } from './path';
import { SYSTEM_PROMPT } from './system-prompt';
import type { Tool } from './tool';

const specs = new WeakMap<Tool, ToolSpec>();

export function specOf(tool: Tool): ToolSpec {
  const known = specs.get(tool);
  if (known) return known;
  const { $schema, ...parameters } = z.toJSONSchema(tool.input, {
    io: 'input',
    // zod bounds every integer by the safe range, which costs tokens and tells the model nothing.
    override: ({ jsonSchema }) => {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  const spec = { name: tool.name, description: tool.description, parameters };
  specs.set(tool, spec);
  return spec;
}

export const offeredTools = (tools: Tool[], settings: Settings): Tool[] =>
  tools.filter(({ name }) => !settings.toolsOff.includes(name));

/** A `setup` fact, if anything differs from the chat's latest. */
export function changedSetup(
  path: Path,
  saved: SavedModel,
  tools: Tool[],
  settings: Settings,
): FactOf<'setup'> | undefined {
  const { id, provider, baseUrl, model } = saved;
  const now = {
    model: { id, provider, baseUrl, model },
    system: SYSTEM_PROMPT,
    tools: offeredTools(tools, settings).map(specOf),
    limits: settings.limits,
  };
  const last = lastOf(path, 'setup');
  const before = last && { model: last.model, system: last.system, tools: last.tools, limits: last.limits };
  return JSON.stringify(before) === JSON.stringify(now) ? undefined : { type: 'setup', ...now };
}

// What a request demands of the reply, a certain tool or a certain shape, as far as one target can be held to it.
import type { ModelRequest, ToolSpec } from '@/schema/model';
import type { Fields } from './json';
import { strictForm } from './schemas/strict-schemas';
import { withoutFreeObjects, withPlainSchema } from './schemas/tool-schemas';
import type { Target } from './target';

export interface Demands {
  tools: ToolSpec[];
  /** For `tool_choice`. */
  forceTool?: string;
  /** For the provider's structured output. */
  answer?: { schema: Fields; strict: boolean };
}

export function demandsOn(target: Target, request: ModelRequest): Demands {
  const { quirks, format } = target;
  const given = quirks.has('no_tools') || quirks.has('tools_in_prompt') ? [] : request.tools;
  const usable = quirks.has('no_free_objects') ? given.map(withoutFreeObjects) : given;
  const tools = quirks.has('plain_schemas') ? usable.map(withPlainSchema) : usable;

  const forced = tools.find(({ name }) => name === request.forceTool);
  if (forced) {
    // Where a tool cannot be named, the next best is to offer no other.
    if (format === 'ollama' || quirks.has('no_tool_choice')) return { tools: [forced] };
    return { tools: quirks.has('no_named_choice') ? [forced] : tools, forceTool: forced.name };
  }

  const answer = request.answerSchema && answerFor(target, request.answerSchema);
  if (!answer) return { tools };
  if (target.answerBesideTools) return { tools, answer };
  // Elsewhere the schema is refused beside tools or, worse, binds the reply so that it cannot call one.
  return tools.length === 0 || request.repairing ? { tools: [], answer } : { tools };
}

function answerFor({ quirks, format, strictTools }: Target, { $schema: _, ...schema }: Fields): Demands['answer'] {
  if (quirks.has('no_answer_schema') || quirks.has('odd_answer_schema')) return undefined;
  if (format === 'messages') {
    const strict = strictForm(schema, 'kept');
    return strict && { schema: strict, strict: true };
  }
  const needsObject = format === 'responses' || strictTools || quirks.has('json_mode_only');
  if (needsObject && schema.type !== 'object') return undefined;
  const strict = strictTools && strictForm(schema, 'refused');
  return strict ? { schema: strict, strict: true } : { schema, strict: false };
}

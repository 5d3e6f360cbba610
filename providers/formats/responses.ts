import { z } from 'zod';
import type { AssistantTurn, Turn } from '@/providers/history';
import { Count, Fields, maybe, Text } from '@/providers/json';
import { declare } from '@/providers/schemas/tool-schemas';
import { fail } from '@/providers/stream/events';
import { argumentsText } from '@/providers/stream/fragments';
import type { Format } from './format';

const Item = z.object({
  type: z.string(),
  id: Text,
  call_id: Text,
  name: Text,
  arguments: z.unknown().optional(),
  phase: Text,
  content: maybe(z.array(z.object({ text: Text, refusal: Text }))),
  summary: maybe(z.array(Fields)),
  encrypted_content: Text,
});
type Item = z.infer<typeof Item>;

const Event = z.object({
  type: Text,
  delta: Text,
  item: maybe(Item),
  response: maybe(
    z.object({
      output: maybe(z.array(Item)),
      error: z.unknown().optional(),
      incomplete_details: maybe(z.object({ reason: Text })),
      usage: maybe(
        z.object({
          input_tokens: Count,
          output_tokens: Count,
          input_tokens_details: maybe(z.object({ cached_tokens: Count, cache_write_tokens: Count })),
        }),
      ),
    }),
  ),
});

export const responses: Format = {
  url: ({ root }) => `${root}/responses`,

  body({ system, turns, tools, forceTool, answer }, { model, quirks, strictTools, outputTokens, effort }) {
    const summary = quirks.has('no_summary') ? undefined : 'auto';
    // Left out, `strict` counts as true.
    const declared = tools.map((tool) => ({
      type: 'function',
      strict: false,
      ...declare(tool, strictTools ? 'nullable' : undefined),
    }));
    return {
      model,
      stream: true,
      store: false,
      ...(!quirks.has('no_encrypted_reasoning') && { include: ['reasoning.encrypted_content'] }),
      ...((summary || effort) && { reasoning: { summary, effort } }),
      max_output_tokens: outputTokens,
      ...(tools.length > 0 && { tools: declared }),
      ...(forceTool && { tool_choice: { type: 'function', name: forceTool } }),
      ...(answer && { text: { format: { type: 'json_schema', name: 'answer', ...answer } } }),
      input: [...(system ? [{ role: 'system', content: system }] : []), ...turns.flatMap(inputItems)],
    };
  },

  reader(gathered) {
    const items: Item[] = [];
    let open: Item | undefined;
    const paragraph = (text: string): string => (text ? `${text}\n\n` : text);

    return {
      read(raw) {
        const { type = '', delta = '', item, response } = Event.parse(raw);
        switch (type.replace('response.', '')) {
          case 'output_text.delta':
          case 'refusal.delta':
            gathered.text += delta;
            break;
          case 'reasoning_summary_part.added':
            gathered.reasoning = paragraph(gathered.reasoning);
            break;
          case 'reasoning_summary_text.delta':
          case 'reasoning_text.delta':
            gathered.reasoning += delta;
            break;
          case 'output_item.added':
            if (item?.type === 'message') gathered.text = paragraph(gathered.text);
            open = item;
            break;
          case 'function_call_arguments.delta':
            if (open) open.arguments = argumentsText(open.arguments) + delta;
            break;
          case 'output_item.done':
            if (item) items.push(item);
            open = undefined;
            break;
          case 'failed':
            return fail(response?.error ?? '', 500);
          case 'incomplete':
          case 'completed': {
            const { input_tokens: input, output_tokens: output, input_tokens_details: details } = response?.usage ?? {};
            gathered.tokens = {
              input,
              output,
              cached: details?.cached_tokens,
              cacheWrites: details?.cache_write_tokens,
            };
            gathered.finish = type.endsWith('.completed')
              ? 'stop'
              : (response?.incomplete_details?.reason ?? 'incomplete');
            gathered.closed = true;
            if (items.length === 0 && !open) items.push(...(response?.output ?? []));
          }
        }
      },
      end() {
        if (open) items.push(open);
        gathered.text ||= items.flatMap((item) => (item.type === 'message' ? textOf(item) : [])).join('\n\n');
        gathered.calls = items
          .filter(isCall)
          .map((item) => ({ id: item.call_id, name: item.name ?? '', arguments: argumentsText(item.arguments) }));
        // With nothing stored on the server, reasoning can return only in its encrypted form.
        const reasoning = items.filter((item) => item.type === 'reasoning');
        const isNeeded = reasoning.length > 0 || items.some((item) => item.phase);
        const replayable = isNeeded && reasoning.every((item) => item.encrypted_content);
        return replayable ? items.map((item) => ({ ...item, arguments: undefined })) : undefined;
      },
    };
  },
};

function inputItems(turn: Turn): object[] {
  if (turn.role === 'assistant') return assistantItems(turn);
  const text = turn.role === 'tool' ? turn.content : turn.text;
  const images = turn.images.map((url) => ({ type: 'input_image', image_url: url, detail: 'auto' }));
  const content = images.length > 0 ? [{ type: 'input_text', text }, ...images] : text;
  return [
    turn.role === 'tool'
      ? { type: 'function_call_output', call_id: turn.callId, output: content }
      : { role: 'user', content },
  ];
}

function assistantItems(turn: AssistantTurn): object[] {
  const calls = turn.calls.map(({ id, name, arguments: text }) => ({
    type: 'function_call',
    call_id: id,
    name,
    arguments: text,
  }));
  const items = turn.opaque ? z.array(Item).safeParse(turn.opaque).data : undefined;
  if (!items || items.filter(isCall).length !== calls.length || items.at(-1)?.type === 'reasoning') {
    return [...(turn.text ? [{ role: 'assistant', content: turn.text }] : []), ...calls];
  }
  // Reasoning is accepted only in its place among the items that followed it, ids and all.
  return items.map((item) => {
    const { type, id, phase, summary = [], encrypted_content } = item;
    if (type === 'reasoning') return { type, id, summary, encrypted_content };
    if (isCall(item)) return { id, ...calls.shift() };
    const content = [{ type: 'output_text', text: textOf(item), annotations: [] }];
    return { type: 'message', id, role: 'assistant', status: 'completed', phase, content };
  });
}

function isCall(item: Item): boolean {
  return item.type === 'function_call';
}

function textOf(item: Item): string {
  return (item.content ?? []).map((part) => part.text ?? part.refusal).join('');
}

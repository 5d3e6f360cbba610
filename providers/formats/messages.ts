import { z } from 'zod';
import { type AssistantTurn, splitDataUrl, type Turn } from '@/providers/history';
import { Count, maybe, Text } from '@/providers/json';
import { strictAllowance } from '@/providers/schemas/strict-schemas';
import { declare } from '@/providers/schemas/tool-schemas';
import { argumentsText } from '@/providers/stream/fragments';
import type { Format } from './format';

const Block = z.object({
  type: z.string(),
  text: Text,
  thinking: Text,
  signature: Text,
  data: Text,
  id: Text,
  name: Text,
  input: z.unknown().optional(),
});
type Block = z.infer<typeof Block>;

const WireUsage = z.object({
  input_tokens: Count,
  output_tokens: Count,
  cache_read_input_tokens: Count,
  cache_creation_input_tokens: Count,
});
const Event = z.object({
  type: Text,
  index: Count,
  message: maybe(z.object({ usage: maybe(WireUsage) })),
  content_block: maybe(Block),
  delta: maybe(z.object({ text: Text, thinking: Text, signature: Text, partial_json: Text, stop_reason: Text })),
  usage: maybe(WireUsage),
});

export const messages: Format = {
  url: ({ root }) => `${root}/messages`,

  body({ system, turns, tools, forceTool, answer }, { model, quirks, strictTools, outputTokens, effort }) {
    const cache = quirks.has('no_cache') ? {} : { cache_control: { type: 'ephemeral' } };
    const admits = strictAllowance();
    const format = answer && admits(answer.schema) && { type: 'json_schema', schema: answer.schema };
    const declared = tools.map((tool) => {
      const wanted = declare(tool, strictTools ? 'kept' : undefined);
      const { parameters, ...rest } = !wanted.strict || admits(wanted.parameters) ? wanted : declare(tool);
      return { ...rest, input_schema: parameters };
    });
    return {
      model,
      stream: true,
      max_tokens: outputTokens,
      // This mark moves along with the chat. The one on the system prompt serves the next chat too.
      ...cache,
      ...(tools.length > 0 && { tools: declared }),
      ...(forceTool && { tool_choice: { type: 'tool', name: forceTool } }),
      ...((format || effort) && { output_config: { ...(format && { format }), effort } }),
      ...(system && { system: [{ type: 'text', text: system, ...cache }] }),
      messages: conversation(turns),
    };
  },

  reader(gathered) {
    const blocks = new Map<number | undefined, Block & { json?: string }>();
    const counts: z.infer<typeof WireUsage> = {};

    function readUsage(usage: z.infer<typeof WireUsage>): void {
      Object.assign(counts, Object.fromEntries(Object.entries(usage).filter(([, count]) => count !== undefined)));
      const { input_tokens: fresh, cache_read_input_tokens: cached, cache_creation_input_tokens: cacheWrites } = counts;
      const input = fresh === undefined ? undefined : fresh + (cached ?? 0) + (cacheWrites ?? 0);
      gathered.tokens = { input, cached, cacheWrites, output: counts.output_tokens };
    }

    return {
      read(raw) {
        const { type, index, message, content_block: opened, delta, usage = message?.usage } = Event.parse(raw);
        if (usage) readUsage(usage);
        if (opened) blocks.set(index, opened);
        gathered.text += (opened ?? delta)?.text ?? '';
        gathered.reasoning += (opened ?? delta)?.thinking ?? '';
        const block = blocks.get(index);
        if (block && delta) {
          for (const field of ['text', 'thinking', 'signature'] as const) {
            if (delta[field]) block[field] = (block[field] ?? '') + delta[field];
          }
          block.json = (block.json ?? '') + (delta.partial_json ?? '');
        }
        if (delta?.stop_reason) gathered.finish = delta.stop_reason;
        if (type === 'message_stop') gathered.closed = true;
      },
      end() {
        const all = [...blocks.values()];
        gathered.calls = all.filter(isCall).map(({ id, name = '', input, json }) => {
          // A call opens with `{}` as a placeholder, which must not pass for its arguments if the reply is cut there.
          const opening = argumentsText(input);
          return { id, name, arguments: json || (opening === '{}' ? '' : opening) };
        });
        const kept = all.filter((block) => isCall(block) || isSigned(block) || block.text?.trim());
        return kept.some(isSigned) ? kept.map(({ json: _json, input: _input, ...block }) => block) : undefined;
      },
    };
  },
};

/** The results of one step share a message. Other neighbours of one role stay apart: the server joins them. */
function conversation(turns: Turn[]): object[] {
  const result: { role: string; content: object[] }[] = [];
  turns.forEach((turn, at) => {
    const content = blocksOf(turn);
    if (turn.role === 'tool' && turns[at - 1]?.role === 'tool') result.at(-1)?.content.push(...content);
    else result.push({ role: turn.role === 'assistant' ? 'assistant' : 'user', content });
  });
  return result;
}

function blocksOf(turn: Turn): object[] {
  if (turn.role === 'assistant') return assistantBlocks(turn);
  const images = turn.images.map(splitDataUrl).map(({ mediaType, base64 }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: base64 },
  }));
  if (turn.role === 'user') return [...images, ...textBlocks(turn.text)];
  const content = images.length > 0 ? [...textBlocks(turn.content), ...images] : turn.content;
  return [{ type: 'tool_result', tool_use_id: turn.callId, content, ...(!turn.ok && { is_error: true }) }];
}

function assistantBlocks(turn: AssistantTurn): object[] {
  const calls = turn.calls.map(({ id, name, arguments: text }) => ({
    type: 'tool_use',
    id,
    name,
    input: JSON.parse(text),
  }));
  const blocks = turn.opaque ? z.array(Block).safeParse(turn.opaque).data : undefined;
  if (!blocks || blocks.filter(isCall).length !== calls.length) return [...textBlocks(turn.text), ...calls];
  // Signed thinking must return unchanged, and in its place.
  return blocks.flatMap((block): object[] => {
    const { type, thinking = '', signature, data } = block;
    if (isCall(block)) return calls.splice(0, 1);
    if (!isSigned(block)) return textBlocks(block.text ?? '');
    return [data ? { type, data } : { type, thinking, signature }];
  });
}

function textBlocks(text: string): object[] {
  return text.trim() ? [{ type: 'text', text }] : [];
}

function isCall(block: Block): boolean {
  return block.type === 'tool_use';
}

function isSigned(block: Block): boolean {
  return Boolean(block.signature || block.data);
}

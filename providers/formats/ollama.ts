import { z } from 'zod';
import { splitDataUrl, type Turn } from '@/providers/history';
import { Count, maybe, Text } from '@/providers/json';
import { declare } from '@/providers/schemas/tool-schemas';
import { argumentsText } from '@/providers/stream/fragments';
import { ThinkTags } from '@/providers/stream/think-tags';
import { besideApi } from '@/providers/target';
import type { Format } from './format';

/** Room for a few pages and the tools, at a memory cost that a laptop bears. */
export const OLLAMA_WINDOW = 16_384;

const Line = z.object({
  message: maybe(
    z.object({
      content: Text,
      thinking: Text,
      tool_calls: maybe(
        z.array(z.object({ id: Text, function: z.object({ name: Text, arguments: z.unknown().optional() }) })),
      ),
    }),
  ),
  done: maybe(z.boolean()),
  done_reason: Text,
  prompt_eval_count: Count,
  eval_count: Count,
});

/** Ollama's own endpoint: the only one on which a request can ask for a larger window. */
export const ollama: Format = {
  url: (connection) => besideApi(connection, '/api/chat'),

  body: (
    { system, turns, tools, answer, temperature },
    { model, contextTokens = OLLAMA_WINDOW, outputTokens, effort },
  ) => ({
    model,
    stream: true,
    // Otherwise Ollama silently drops the oldest messages, before the answer and during it.
    truncate: false,
    shift: false,
    options: { num_ctx: contextTokens, num_predict: outputTokens, temperature },
    think: effort,
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: declare(tool) })) }),
    ...(answer && { format: answer.schema }),
    messages: [...(system ? [{ role: 'system', content: system }] : []), ...turns.map(message)],
  }),

  reader(gathered) {
    const tags = new ThinkTags(gathered);
    let thinking = '';
    return {
      read(raw) {
        const { message, done, done_reason, prompt_eval_count, eval_count } = Line.parse(raw);
        thinking += message?.thinking ?? '';
        gathered.reasoning += message?.thinking ?? '';
        tags.add(message?.content ?? '');
        for (const { id, function: called } of message?.tool_calls ?? []) {
          gathered.calls.push({ id, name: called.name ?? '', arguments: argumentsText(called.arguments) });
        }
        if (!done) return;
        gathered.finish = done_reason || undefined;
        gathered.tokens = { input: prompt_eval_count, output: eval_count };
        gathered.closed = true;
      },
      end() {
        tags.end();
        return gathered.calls.length > 0 && thinking ? thinking : undefined;
      },
    };
  },
};

function message(turn: Turn): object {
  if (turn.role === 'tool')
    return { role: 'tool', tool_name: turn.name, tool_call_id: turn.callId, content: turn.content };
  if (turn.role === 'user') {
    const images = turn.images.map((url) => splitDataUrl(url).base64);
    return { role: 'user', content: turn.text, ...(images.length > 0 && { images }) };
  }
  const calls = turn.calls.map(({ id, name, arguments: text }) => ({
    id,
    function: { name, arguments: JSON.parse(text) },
  }));
  return {
    role: 'assistant',
    content: turn.text,
    ...(typeof turn.opaque === 'string' && { thinking: turn.opaque }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

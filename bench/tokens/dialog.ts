// The two-city weather dialog in each wire format: one step of two calls, then the answer.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { Handler } from '@/tests/support/serve';

export const BUDGET = { first: 2000, dialog: 4600 };
export const QUESTION = 'Where is it warmer right now, in Tokyo or in Moscow?';
export const ANSWER = 'Tokyo is warmer: it is 12 °C there and −7 °C in Moscow, a difference of 19 degrees.';

/** A provider for each format. Those marked strict are sent schemas in their longer, strict form. */
export const FORMATS = [
  { format: 'Chat Completions', provider: 'custom' },
  { format: 'Responses, strict', provider: 'openai' },
  { format: 'Messages, strict', provider: 'anthropic' },
  { format: "Ollama's own", provider: 'ollama' },
];

const CALLS = [
  { id: 'call_Jx4mQ9vTb2LwZ7cHn5RkY8pD', name: 'get_weather', input: { city: 'Tokyo' } },
  { id: 'call_Ue6sA1fGy3NoK8dVq0XiB4tM', name: 'get_weather', input: { city: 'Moscow' } },
];
/** A model in OpenAI's strict mode must name every argument. */
const LEFT_OUT = { country: null, unit: null, days: null };

type Reply = { text: string; calls: typeof CALLS };
const events = (...all: object[]) => all.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

const WRITERS: Record<string, (reply: Reply) => string> = {
  '/v1/chat/completions'({ text, calls }) {
    const tool_calls = calls.map(({ id, name, input }, index) => ({
      index,
      id,
      function: { name, arguments: JSON.stringify(input) },
    }));
    return events({ choices: [{ delta: { content: text, tool_calls }, finish_reason: text ? 'stop' : 'tool_calls' }] });
  },
  '/v1/responses': ({ text, calls }) =>
    events(
      { type: 'response.output_text.delta', delta: text },
      ...calls.map(({ id, name, input }) => ({
        type: 'response.output_item.done',
        item: { type: 'function_call', call_id: id, name, arguments: JSON.stringify({ ...input, ...LEFT_OUT }) },
      })),
      { type: 'response.completed' },
    ),
  '/v1/messages'({ text, calls }) {
    const blocks = text
      ? [[{ type: 'text', text: '' }, { text }]]
      : calls.map(({ input, ...call }) => [
          { type: 'tool_use', ...call, input: {} },
          { partial_json: JSON.stringify(input) },
        ]);
    return events(
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: text ? 'end_turn' : 'tool_use' } },
      { type: 'message_stop' },
    );
  },
  '/api/chat'({ text, calls }) {
    const tool_calls = calls.map(({ id, name, input }) => ({ id, function: { name, arguments: input } }));
    return `${JSON.stringify({ message: { content: text, tool_calls }, done: true, done_reason: 'stop' })}\n`;
  },
};

export function dialogServer() {
  const bodies: string[] = [];
  let written = 0;
  const handler: Handler = async (request) => {
    const write = WRITERS[new URL(request.url).pathname];
    if (!write) return new Response('Not found', { status: 404 });
    const isFirst = bodies.push(await request.text()) === 1;
    written += countTokens(
      isFirst ? JSON.stringify(CALLS.map(({ name, input }) => ({ name, ...input, ...LEFT_OUT }))) : ANSWER,
    );
    const type = request.url.endsWith('/api/chat') ? 'application/x-ndjson' : 'text/event-stream';
    return new Response(write(isFirst ? { text: '', calls: CALLS } : { text: ANSWER, calls: [] }), {
      headers: { 'content-type': type },
    });
  };

  /** Whole bodies count, with their JSON. Throws unless the dialog ran as written, since a broken one would be cheap. */
  function tokens() {
    const forecasts = bodies[1]?.match(/feelsLike/g)?.length;
    if (bodies.length !== 2 || forecasts !== CALLS.length) throw new Error(`The dialog went wrong:\n${bodies.at(-1)}`);
    const [first, second] = bodies.map((body) => countTokens(body));
    return { tools: JSON.parse(bodies[0]).tools.length, first, dialog: first + second + written };
  }
  return { handler, tokens };
}

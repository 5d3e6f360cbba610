import { presetOf } from '@/providers/presets';
import { DONE, data, delta, finish, says } from './support';

export const at = (provider, model = 'm-1') => ({
  provider,
  baseUrl: presetOf(provider).baseUrl || 'https://llm.test/v1',
  model,
});

export const events = (...list) => list.map((event) => `event: ${event.type}\n${data(event)}`).join('');
const lines = (...list) => list.map((line) => `${JSON.stringify(line)}\n`).join('');
const CITY = '{"city":"東京"}';

export const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((change) => ({ type: 'content_block_delta', index, delta: change })),
  { type: 'content_block_stop', index },
];
export const message = (stop_reason, ...blocks) =>
  events(
    {
      type: 'message_start',
      message: {
        usage: { input_tokens: 400, cache_read_input_tokens: 500, cache_creation_input_tokens: 100, output_tokens: 1 },
      },
    },
    { type: 'ping' },
    ...blocks.flat(),
    { type: 'message_delta', delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 10 } },
    { type: 'message_stop' },
  );

const completed = {
  type: 'response.completed',
  response: { usage: { input_tokens: 1000, input_tokens_details: { cached_tokens: 500 }, output_tokens: 10 } },
};
const spoken = (text) => [
  { type: 'response.output_item.added', item: { type: 'message', id: 'msg_1', content: [] } },
  { type: 'response.output_text.delta', delta: text },
  {
    type: 'response.output_item.done',
    item: { type: 'message', id: 'msg_1', phase: 'commentary', content: [{ type: 'output_text', text }] },
  },
];

/** For each format: a provider that speaks it, a step that reasons, speaks and calls, and a final answer. */
export const SAMPLES = {
  chat: {
    settings: at('deepseek'),
    step:
      delta({ reasoning_content: 'plan' }) +
      delta({ content: 'Смотрю' }) +
      delta({ tool_calls: [{ index: 0, id: 'call_0', function: { name: 'weather', arguments: CITY } }] }) +
      finish('tool_calls') +
      data({ choices: [], usage: { prompt_tokens: 1000, prompt_cache_hit_tokens: 500, completion_tokens: 10 } }) +
      DONE,
    answer: says('Warm'),
  },
  responses: {
    settings: at('openai'),
    step: events(
      { type: 'response.created', response: { output: [], error: null, usage: null } },
      { type: 'response.reasoning_summary_part.added' },
      { type: 'response.reasoning_summary_text.delta', delta: 'plan' },
      {
        type: 'response.output_item.done',
        item: {
          type: 'reasoning',
          id: 'rs_1',
          summary: [{ type: 'summary_text', text: 'plan' }],
          encrypted_content: 'SEALED',
        },
      },
      ...spoken('Смотрю'),
      {
        type: 'response.output_item.added',
        item: { type: 'function_call', id: 'fc_1', call_id: 'call_0', name: 'weather', arguments: '' },
      },
      { type: 'response.function_call_arguments.delta', delta: CITY },
      {
        type: 'response.output_item.done',
        item: { type: 'function_call', id: 'fc_1', call_id: 'call_0', name: 'weather', arguments: CITY },
      },
      completed,
    ),
    answer: events(...spoken('Warm'), completed),
  },
  messages: {
    settings: at('anthropic'),
    step: message(
      'tool_use',
      block(0, { type: 'thinking', thinking: '' }, { thinking: 'plan' }, { signature: 'SEALED' }),
      block(1, { type: 'text', text: '' }, { text: 'Смотрю' }),
      block(
        2,
        { type: 'tool_use', id: 'call_0', name: 'weather', input: {} },
        { partial_json: '{"city":' },
        { partial_json: '"東京"}' },
      ),
    ),
    answer: message('end_turn', block(0, { type: 'text', text: '' }, { text: 'Warm' })),
  },
  ollama: {
    settings: at('ollama'),
    step: lines(
      { message: { content: '', thinking: 'plan' }, done: false },
      { message: { content: 'Смотрю' }, done: false },
      {
        message: {
          content: '',
          tool_calls: [{ id: 'call_0', function: { name: 'weather', arguments: JSON.parse(CITY) } }],
        },
        done: false,
      },
      { message: { content: '' }, done: true, done_reason: 'stop', prompt_eval_count: 1000, eval_count: 10 },
    ),
    answer: lines({ message: { content: 'Warm' }, done: true, done_reason: 'stop' }),
  },
};

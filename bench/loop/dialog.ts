import { setTimeout } from 'node:timers/promises';
import OpenAI from 'openai';
import { specOf } from '@/agent/model/setup';
import { SYSTEM_PROMPT } from '@/agent/model/system-prompt';
import { calls, MODEL_NAME, says, scriptedModel } from '@/tests/support/scripted-model';
import { serve } from '@/tests/support/serve';
import { TOOLS } from '@/tools/index';

export const LAST_WORDS = 'That is all of the sums.';

/** One scripted server for every contestant. It notes how long the client took between a reply and its next request. */
export async function startDialogServer() {
  let plan = { steps: 0, delayMs: 0 };
  let gaps: { ms: number; bytes: number }[] = [];
  let repliedAt = 0;
  const server = await serve(async (request) => {
    if (request.method !== 'POST') return new Response(null, { status: 404 });
    const body = await request.text();
    gaps.push({ ms: performance.now() - repliedAt, bytes: body.length });
    const step = gaps.length;
    const reply = step < plan.steps ? calls('calculate', { expression: `${step} * 7` }) : says(LAST_WORDS);
    const [response] = await Promise.all([
      scriptedModel(reply).handler(new Request(request.url, { method: 'POST', body })),
      plan.delayMs && setTimeout(plan.delayMs),
    ]);
    const events = await response.text();
    repliedAt = performance.now();
    return new Response(events, response);
  });
  return {
    ...server,
    /** Begins a dialog of this many model requests. The list that it returns fills as they come. */
    begin(steps: number, delayMs: number) {
      plan = { steps, delayMs };
      gaps = [];
      return gaps;
    },
  };
}

/** The least that a tool loop can do: the same prompt and tools, streamed, with nothing stored, checked or shown. */
export async function bareLoop(baseURL: string) {
  const client = new OpenAI({ baseURL, apiKey: 'none' });
  const tools = TOOLS.map((tool) => ({ type: 'function' as const, function: specOf(tool) }));
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: 'system', content: SYSTEM_PROMPT },
    { role: 'user', content: 'Do the sums' },
  ];
  for (;;) {
    const call = { id: '', type: 'function' as const, function: { name: '', arguments: '' } };
    for await (const chunk of await client.chat.completions.create({
      model: MODEL_NAME,
      tools,
      messages,
      stream: true,
    })) {
      const piece = chunk.choices[0]?.delta.tool_calls?.[0];
      call.id ||= piece?.id ?? '';
      call.function.name ||= piece?.function?.name ?? '';
      call.function.arguments += piece?.function?.arguments ?? '';
    }
    if (!call.id) return;
    const value = String(Number.parseInt(JSON.parse(call.function.arguments).expression, 10) * 7);
    messages.push(
      { role: 'assistant', tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: JSON.stringify({ ok: true, result: { value } }) },
    );
  }
}

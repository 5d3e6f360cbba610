import { z } from 'zod';
import type { AssistantTurn, Turn } from '@/providers/history';
import { Count, Fields, maybe, Text } from '@/providers/json';
import { declare } from '@/providers/schemas/tool-schemas';
import { fail } from '@/providers/stream/events';
import { addFragment, argumentsText } from '@/providers/stream/fragments';
import type { Tokens } from '@/providers/stream/reply';
import { ThinkTags } from '@/providers/stream/think-tags';
import type { Target } from '@/providers/target';
import type { Format } from './format';

/** Gemini's stand-in for the signature of a call that it did not make. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } };

const WireUsage = z.object({
  prompt_tokens: Count,
  completion_tokens: Count,
  total_tokens: Count,
  prompt_tokens_details: maybe(z.object({ cached_tokens: Count, cache_write_tokens: Count })),
  prompt_cache_hit_tokens: Count,
  cached_tokens: Count,
  cost: Count,
});
const Part = z.object({ text: Text, thinking: maybe(z.union([z.string(), z.array(z.object({ text: Text }))])) });
const Fragment = z.object({
  index: Count,
  id: Text,
  function: maybe(z.object({ name: Text, arguments: z.unknown().optional() })),
  extra_content: maybe(Fields),
});
const Delta = z.object({
  content: maybe(z.union([z.string(), z.array(Part)])),
  refusal: Text,
  reasoning: Text,
  reasoning_content: Text,
  reasoning_details: maybe(z.array(Fields)),
  tool_calls: maybe(z.array(Fragment)),
});
const Choice = z.object({
  delta: maybe(Delta),
  message: maybe(Delta),
  finish_reason: Text,
  usage: maybe(WireUsage),
  error: z.unknown().optional(),
});
const Chunk = z.object({
  choices: maybe(z.array(Choice)),
  usage: maybe(WireUsage),
  x_groq: maybe(z.object({ usage: maybe(WireUsage) })),
});

const Opaque = z.object({
  reasoning: Text,
  /** From Mistral's chunks. */
  thinking: Text,
  reasoning_content: Text,
  reasoning_details: maybe(z.array(Fields)),
  /** Each call's `extra_content`, in the calls' order. */
  extras: maybe(z.array(z.unknown())),
});
type Opaque = z.infer<typeof Opaque>;

export const chat: Format = {
  url: ({ root }) => `${root}/chat/completions`,

  body({ system, turns, tools, forceTool, answer, temperature }, target) {
    const { model, quirks, outputTokens } = target;
    const effort = quirks.has('no_effort') ? 'none' : target.effort;
    const streamsCalls = quirks.has('tool_stream') && !quirks.has('no_tool_stream') && tools.length > 0;
    const caches = quirks.has('cache_anthropic') && !quirks.has('no_cache') && /^~?anthropic\//.test(model);
    const strict = target.strictTools ? 'nullable' : undefined;
    return {
      model,
      stream: true,
      ...(!quirks.has('no_stream_options') && { stream_options: { include_usage: true } }),
      ...(outputTokens && { [quirks.has('completion_tokens') ? 'max_completion_tokens' : 'max_tokens']: outputTokens }),
      temperature,
      ...(effort && { reasoning_effort: effort }),
      ...(streamsCalls && { tool_stream: true }),
      ...(caches && { cache_control: { type: 'ephemeral' } }),
      ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: declare(tool, strict) })) }),
      ...(forceTool && {
        tool_choice: quirks.has('no_named_choice') ? 'required' : { type: 'function', function: { name: forceTool } },
      }),
      ...(answer && {
        response_format: quirks.has('json_mode_only')
          ? { type: 'json_object' }
          : { type: 'json_schema', json_schema: { name: 'answer', ...answer } },
      }),
      messages: [
        ...(system ? [{ role: 'system', content: system }] : []),
        ...turns.map((turn) => message(turn, target)),
      ],
    };
  },

  reader(gathered) {
    const tags = new ThinkTags(gathered);
    const opaque: Opaque = {};

    function readDelta(delta: z.infer<typeof Delta>): void {
      gathered.reasoning += delta.reasoning_content || delta.reasoning || '';
      if (delta.reasoning_content !== undefined) {
        opaque.reasoning_content = (opaque.reasoning_content ?? '') + delta.reasoning_content;
      }
      if (delta.reasoning) opaque.reasoning = (opaque.reasoning ?? '') + delta.reasoning;
      for (const detail of delta.reasoning_details ?? []) {
        opaque.reasoning_details ??= [];
        addDetail(opaque.reasoning_details, detail);
      }
      const content = delta.content || delta.refusal || [];
      for (const { text, thinking = '' } of typeof content === 'string' ? [{ text: content }] : content) {
        const thought = typeof thinking === 'string' ? thinking : thinking.map((part) => part.text).join('');
        gathered.reasoning += thought;
        if (thought) opaque.thinking = (opaque.thinking ?? '') + thought;
        if (text) tags.add(text);
      }
      for (const { index, id, function: called, extra_content: extra } of delta.tool_calls ?? []) {
        addFragment(gathered.calls, {
          index,
          id,
          name: called?.name ?? '',
          arguments: argumentsText(called?.arguments),
          extra,
        });
      }
    }

    let streamed = false;
    return {
      read(event) {
        const chunk = Chunk.parse(event);
        const choice = chunk.choices?.[0];
        if (choice?.error) fail(choice.error, 500);
        const usage = chunk.usage ?? choice?.usage ?? chunk.x_groq?.usage;
        if (usage?.prompt_tokens || usage?.completion_tokens) gathered.tokens = tokensOf(usage);
        // A whole `message` after deltas only repeats them.
        const delta = choice?.delta ?? (streamed ? undefined : choice?.message);
        if (delta) readDelta(delta);
        streamed ||= delta !== undefined;
        if (choice?.finish_reason) gathered.finish = choice.finish_reason;
      },
      end() {
        tags.end();
        // The plain field matters only between calls, and only where no other holds the same.
        if (gathered.calls.length === 0 || opaque.reasoning_content || opaque.reasoning_details)
          delete opaque.reasoning;
        if (gathered.calls.some((call) => call.extra)) opaque.extras = gathered.calls.map((call) => call.extra ?? null);
        return Object.keys(opaque).length > 0 ? opaque : undefined;
      },
    };
  },
};

function message(turn: Turn, target: Target): object {
  if (turn.role === 'assistant') return assistantMessage(turn, target);
  if (turn.role === 'tool') return { role: 'tool', tool_call_id: turn.callId, content: turn.content };
  if (turn.images.length === 0) return { role: 'user', content: turn.text };
  const images = turn.images.map((url) => ({ type: 'image_url', image_url: { url } }));
  return { role: 'user', content: [...(turn.text.trim() ? [{ type: 'text', text: turn.text }] : []), ...images] };
}

function assistantMessage(turn: AssistantTurn, { quirks }: Target): object {
  const opaque: Opaque = (turn.opaque ? Opaque.safeParse(turn.opaque).data : undefined) ?? {};
  const unsigned = quirks.has('needs_signature') && !opaque.extras;
  const calls = turn.calls.map((call, at) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: call.arguments },
    extra_content: unsigned ? UNSIGNED : (opaque.extras?.[at] ?? undefined),
  }));
  const chunks = opaque.thinking && [
    { type: 'thinking', thinking: [{ type: 'text', text: opaque.thinking }] },
    ...(turn.text ? [{ type: 'text', text: turn.text }] : []),
  ];
  return {
    role: 'assistant',
    content: chunks || turn.text || null,
    ...(!quirks.has('no_reasoning') && {
      reasoning: opaque.reasoning,
      reasoning_content: opaque.reasoning_content ?? (quirks.has('needs_reasoning') ? '' : undefined),
      reasoning_details: opaque.reasoning_details,
    }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

/** OpenRouter streams a block of reasoning in pieces, with its signature last, and wants it back whole. */
function addDetail(details: Fields[], piece: Fields): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.text' ? 'text' : piece.type === 'reasoning.summary' ? 'summary' : undefined;
  if (!last || !field || last.type !== piece.type || last.index !== piece.index || last.signature) {
    details.push(piece);
    return;
  }
  const filled = Object.fromEntries(Object.entries(piece).filter(([, value]) => value));
  Object.assign(last, filled, { [field]: `${last[field] ?? ''}${piece[field] ?? ''}` });
}

function tokensOf(usage: z.infer<typeof WireUsage>): Tokens {
  const {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: total,
    prompt_tokens_details: details,
  } = usage;
  return {
    input,
    cached: details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens,
    cacheWrites: details?.cache_write_tokens,
    // Gemini and xAI bill for reasoning, but count it only in the total.
    output: input && total ? Math.max(output ?? 0, total - input) : output,
    dollars: usage.cost,
  };
}

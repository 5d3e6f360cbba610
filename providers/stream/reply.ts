import { t } from '@/lib/words';
import type { Fields } from '@/providers/json';
import type { Call, Draft, Fault, ModelOutcome, ToolSpec, Usage } from '@/schema/model';
import { shortId } from '@/schema/names';
import { isWhole, type WireCall } from './fragments';
import { writtenCalls } from './written-calls';

export interface Tokens extends Usage {
  /** The part of `input` that was written to a cache, which costs more. */
  cacheWrites?: number;
}

/** A reply while it streams. Each format fills one in, in these common terms. */
export interface Gathered extends Draft {
  calls: WireCall[];
  tokens: Tokens;
  /** The server's reason for ending, in any words. */
  finish?: string;
  /** The format's last event has come. */
  closed?: boolean;
}

export interface Reader {
  read(event: Fields): void;
  /** Releases any text held back, and gives what must return to this server with the reply. */
  end(): unknown;
}

const NORMAL =
  /^(stop|stop_sequence|end_turn|end|eos|eos_token|eos_?found|complete|completed|normal|tool_calls?|tool_use|function_call|null)$/i;
const OUTPUT_LIMIT = /^(length|max_tokens|max_output_tokens|model_length)$/i;

const BAD_CALL: Fault = {
  kind: 'bad_call',
  message: t('The model wrote a tool call that cannot be read. Try again, or choose another model.'),
};
const FAILED_FINISHES: [RegExp, Fault][] = [
  [/malformed_function_call|unexpected_tool_call|schema_enforcement_failed/i, BAD_CALL],
  [
    /context_window_exceeded/i,
    { kind: 'overflow', message: t("The model's context filled up in mid-answer. Start a new chat.") },
  ],
  [
    /^(error|network_error|insufficient_system_resource|abort|aborted|unload)$/i,
    { kind: 'server', message: t('The server gave up in mid-answer. Try again.') },
  ],
];

/** Judges a stream that has ended: what of it is an answer, and which calls may run. `show` makes server text safe. */
export function outcomeOf(
  gathered: Gathered,
  context: {
    tools: ToolSpec[];
    from: string;
    anew: boolean;
    opaque: unknown;
    usage: Usage;
    show(text: string): string;
  },
): ModelOutcome {
  const { usage, anew } = context;
  const failure = (fault: Fault): ModelOutcome => ({ ok: false, fault, usage });
  const finish = gathered.finish ?? 'stop';
  const failed = FAILED_FINISHES.find(([reason]) => reason.test(finish));
  if (failed) return failure(failed[1]);

  const normal = NORMAL.test(finish);
  const atLimit = OUTPUT_LIMIT.test(finish);
  const incomplete = atLimit
    ? t("The answer was cut short by the model's output limit.")
    : t('The provider ended the answer early ({reason}).', { reason: context.show(finish) });

  const sent = normal || atLimit ? gathered.calls.filter((call) => call.name || call.arguments) : [];
  const written = normal && sent.length === 0 ? writtenCalls(gathered, context.tools) : [];
  if (written === 'garbled' || sent.some((call) => !call.name)) return failure(BAD_CALL);
  const calls = [...sent, ...written].map((call, at): Call => {
    const cutOff = atLimit && at === sent.length - 1 && !isWhole(call);
    const text = cutOff || call.arguments.trim() ? call.arguments : '{}';
    return {
      id: shortId(),
      ...(call.id && { wireId: call.id }),
      name: call.name,
      arguments: text,
      ...(cutOff && { cutOff }),
    };
  });

  const text = written.length > 0 ? '' : gathered.text;
  if (calls.length === 0 && !text.trim()) {
    if (normal)
      return failure({ kind: 'empty', message: t('The model gave no answer. Try again, or choose another model.') });
    if (!atLimit)
      return failure({
        kind: 'refused',
        message: `${incomplete} ${t('Reword the message, or choose another model.')}`,
      });
    const message = t(
      'The model reached its output limit before it answered. Ask for less at once, or choose another model.',
    );
    return failure({ kind: 'output_limit', message });
  }
  // Where calls follow, the text before them is whole.
  const cutShort = !normal && calls.length === 0;
  const replay =
    calls.length > 0 || anew || (context.opaque && !cutShort)
      ? { from: context.from, data: (!cutShort && context.opaque) || null, ...(anew && { anew }) }
      : undefined;
  return {
    ok: true,
    reply: {
      text,
      reasoning: gathered.reasoning,
      calls,
      usage,
      ...(replay && { replay }),
      ...(cutShort && { incomplete }),
    },
  };
}

import { t } from '@/lib/words';
import type { Fault, Learned, ModelClient, ModelOutcome, SavedModel } from '@/schema/model';
import { nameOf } from './advice';
import { discover } from './discovery';
import { faultOf, quote, wordsOf } from './faults';
import { OLLAMA_WINDOW } from './formats/ollama';
import { missesImages } from './history';
import { type Lowering, lowerLimit } from './output-limit';
import { listedWindow, usageOf } from './prices';
import { PASSING_QUIRKS, type Quirk, quirksAskedFor } from './quirks';
import { exchange, type Patience } from './stream/exchange';
import { type Gathered, outcomeOf } from './stream/reply';
import { type Access, type Connection, connectionTo, type Target, targetOf } from './target';
import type { Rejection } from './transport';
import { bodyOf, FORMATS, recordOf } from './wire';

export interface ClientOptions extends Access {
  saved: SavedModel;
  /** Replaces `saved.learned` in storage. */
  learn(learned: Learned): Promise<void>;
  patience?: Patience;
}

/** The model, the balance and the rate may each have a limit of their own. */
const MOST_LOWERINGS = 3;
const MINUTE = 60_000;
/** What Ollama holds when it is not asked for more. */
const OLLAMA_DEFAULT_WINDOW = 4096;

export function createModelClient(options: ClientOptions): ModelClient {
  const { saved } = options;
  const connection = connectionTo(saved, options);
  let learned = saved.learned ?? {};
  let inquired = learned.quirks?.includes('probed') ?? false;

  async function remember(more: Learned): Promise<void> {
    learned = merged(learned, more);
    // Failing to keep a lesson only means learning it again. It must not cost an answer that has been paid for.
    await options.learn(learned).catch(() => undefined);
  }

  async function inquire(signal: AbortSignal): Promise<void> {
    if (inquired) return;
    const found = await discover(connection, saved.model, signal);
    inquired = true;
    if (found) await remember(merged(found, { quirks: ['probed' satisfies Quirk] }));
  }

  return {
    async facts(signal) {
      await inquire(signal);
      return {
        contextTokens: windowOf(connection, targetOf(connection, saved, learned), saved),
        parameters: learned.parameters,
      };
    },

    async ask(request, listener) {
      await inquire(listener.signal);
      const lowerings: Lowering[] = [];
      const targetWith = (quirks: Quirk[]): Target =>
        targetOf(
          connection,
          saved,
          merged(learned, { quirks, outputTokens: lowerings.at(-1)?.outputTokens ?? learned.outputTokens }),
        );
      const adapted: Quirk[] = [];
      for (;;) {
        const target = targetWith(adapted);
        const body = bodyOf(request, target);
        const gathered: Gathered = { text: '', reasoning: '', calls: [], tokens: {} };
        const patience = options.patience ?? patienceFor(connection, target);
        const format = FORMATS[target.format];
        const sent = JSON.stringify(body);
        const [ending] = await Promise.all([
          exchange({ connection, format, body, patience }, gathered, listener),
          listener.onSent && recordOf(format.url(connection), target, sent).then(listener.onSent),
        ]);
        const usage = usageOf(gathered.tokens, saved, connection, target);
        const failure = (fault: Fault): ModelOutcome => ({
          ok: false,
          fault,
          ...(usage.input !== undefined && { usage }),
        });

        if (ending.is === 'whole') {
          // Only what proved to be the cure is kept.
          const lasting = adapted.filter((quirk) => !PASSING_QUIRKS.includes(quirk));
          if (lasting.length > 0) await remember({ quirks: lasting });
          const lowered = lowerings.at(-1);
          if (lowered?.lasts) await remember({ outputTokens: lowered.outputTokens });
          const show = (text: string): string => quote(text, connection);
          const outcome = outcomeOf(gathered, {
            tools: request.tools,
            from: target.from,
            anew: adapted.includes('no_replay'),
            opaque: ending.opaque,
            usage,
            show,
          });
          return outcome.ok && missesImages(request, target)
            ? { ok: true, reply: { ...outcome.reply, blind: true } }
            : outcome;
        }
        if (ending.is !== 'rejected') return failure(interruption(ending.is, connection));

        const fault = faultOf(ending.rejection, connection, saved.model);
        if (gathered.text || gathered.reasoning) return failure(fault);
        const lower = lowerLimit(wordsOf(ending.rejection.body), target.outputTokens);
        if (lower && lowerings.length < MOST_LOWERINGS) {
          lowerings.push(lower);
          continue;
        }
        const cure = curesFor(ending.rejection, fault, target).find(
          (quirk) => JSON.stringify(bodyOf(request, targetWith([...adapted, quirk]))) !== sent,
        );
        if (!cure) return failure(fault);
        adapted.push(cure);
      }
    },
  };
}

function curesFor({ body, status = 0 }: Rejection, { kind }: Fault, { format }: Target): Quirk[] {
  if (kind !== 'refused' && kind !== 'server' && kind !== 'wrong_address') return [];
  const asked = quirksAskedFor(wordsOf(body), format);
  // Images are moved before they are given up.
  if (asked.includes('no_images')) asked.unshift('no_result_images');
  // Whatever the words, a request may still work without what it only wished for.
  if (kind === 'refused')
    return [...asked, 'odd_answer_schema', 'no_tool_choice', 'no_result_images', 'no_output_limit'];
  return kind === 'wrong_address' && status >= 400 ? [...asked, 'chat_only'] : asked;
}

function windowOf(connection: Connection, target: Target, saved: SavedModel): number | undefined {
  if (target.format === 'ollama') return target.contextTokens ?? OLLAMA_WINDOW;
  const isOllama = connection.preset.format === 'ollama' || target.quirks.has('ollama');
  if (isOllama) return saved.contextTokens ?? Math.min(target.contextTokens ?? Infinity, OLLAMA_DEFAULT_WINDOW);
  return target.contextTokens ?? listedWindow(connection, saved.model);
}

/** Local servers go quiet while they write a tool call, and Responses and Messages while the model thinks. */
function patienceFor({ preset }: Connection, { format }: Target): Patience {
  return { firstMs: 10 * MINUTE, stallMs: preset.local || format !== 'chat' ? 5 * MINUTE : 1.5 * MINUTE };
}

function interruption(how: 'cut' | 'silent', connection: Connection): Fault {
  const provider = nameOf(connection);
  const message =
    how === 'cut'
      ? t('The answer from {provider} was cut off before its end. Try again.', { provider })
      : t('The answer from {provider} stalled before its end. Try again.', { provider });
  return { kind: 'interrupted', message };
}

function merged(learned: Learned, more: Learned): Learned {
  return { ...learned, ...more, quirks: [...new Set([...(learned.quirks ?? []), ...(more.quirks ?? [])])] };
}

// What ends or pauses a run that would otherwise go on: budgets, dead loops and a model that cannot call tools.

import { onceEach } from '@/lib/once-each';
import { plural, t } from '@/lib/words';
import type { ErrorCode } from '@/schema/error-words';
import type { Ending } from '@/schema/journal/entries';
import type { Envelope } from '@/schema/journal/envelope';
import { lastOf, type Path, type Step, since, stepsIn } from '@/schema/journal/path';
import type { Call, Usage } from '@/schema/model';
import { replayableArguments } from './calls/arguments';

const MALFORMED: ErrorCode[] = ['unknown_tool', 'bad_json', 'invalid_arguments'];
const MALFORMED_STEPS = 3;
const REPEATS = 3;
const FRUITLESS_STEPS = 12;

const thisRun = (path: Path): Path => since(path, 'user', 'continue');

const modelSteps = (path: Path): Step[] => stepsIn(path).filter(({ assistant }) => !assistant.byUser);

export function goesNowhere(path: Path): Ending | undefined {
  const steps = modelSteps(thisRun(path));
  if (steps.length >= MALFORMED_STEPS && steps.slice(-MALFORMED_STEPS).every(isMalformed)) {
    const message = t('The model made invalid tool calls 3 times in a row. Try again, or choose a more capable model.');
    return { outcome: 'failed', cause: 'bad_calls', message };
  }
  if (ignoredWarning(steps)) {
    return {
      outcome: 'paused',
      cause: 'dead_loop',
      message: t('Paused: the model keeps making the same call and getting the same result.'),
    };
  }
  if (steps.length >= FRUITLESS_STEPS && steps.slice(-FRUITLESS_STEPS).every(isFruitless)) {
    const message = t('Paused: none of the last {count} steps succeeded.', { count: FRUITLESS_STEPS });
    return { outcome: 'paused', cause: 'dead_loop', message };
  }
  return undefined;
}

/** A chat and its sub-agents spend from one budget, which counts from the user's last message or Continue. */
export function overBudget(path: Path, threads: Path[], unrecorded: Usage = {}): Ending | undefined {
  // A chat whose sub-agent was called by hand may never have asked a model itself.
  const limits = (lastOf(path, 'setup') ?? lastOf(threads.flat(), 'setup'))?.limits;
  if (!limits) return undefined;
  const own = thisRun(path);
  const from = path.at(-own.length - 1)?.seq ?? 0;
  const run = [own, ...threads.map((thread) => thread.filter(({ seq }) => seq > from))].flat();
  const spent = spentIn(run);
  const tokens = spent.tokens + (unrecorded.input ?? 0) + (unrecorded.output ?? 0);
  const dollars = spent.dollars + (unrecorded.dollars ?? 0);
  const paused = (cause: Ending['cause'], limit: string): Ending => ({
    outcome: 'paused',
    cause,
    message: t('Paused at the limit of {limit} for one run.', { limit }),
  });
  if (dollars >= limits.dollars) return paused('dollars', `$${limits.dollars}`);
  if (tokens >= limits.tokens) return paused('tokens', plural(limits.tokens, '{count} token', '{count} tokens'));
  if (modelSteps(run).length >= limits.steps)
    return paused('steps', plural(limits.steps, '{count} step', '{count} steps'));
  return undefined;
}

/** The token limit must hold on a server that reports no usage too, so such replies count at our estimate. */
export function spentIn(run: Path): { tokens: number; dollars: number } {
  const spent = { tokens: 0, dollars: 0 };
  let estimate = 0;
  for (const entry of run) {
    if (entry.type === 'request') estimate = entry.estimatedTokens;
    if (entry.type !== 'assistant' && entry.type !== 'summary' && entry.type !== 'failure' && entry.type !== 'progress')
      continue;
    const {
      input = entry.type === 'failure' || entry.type === 'progress' ? 0 : estimate,
      output = 0,
      dollars = 0,
    } = entry.usage ?? {};
    spent.tokens += input + output;
    spent.dollars += dollars;
    estimate = 0;
  }
  return spent;
}

const isMalformed = ({ results }: Step): boolean =>
  results.length > 0 && results.every(({ envelope }) => !envelope.ok && MALFORMED.includes(envelope.error.code));

const isFruitless = ({ results }: Step): boolean =>
  results.every(({ envelope, done }) => !envelope.ok && !done?.length);

const outcomeText = (envelope: Envelope): string => JSON.stringify(envelope.ok ? envelope.result : envelope.error);

function holdsSame({ assistant, results }: Step, call: Call, envelope: Envelope): boolean {
  const twins = assistant.calls.filter((each) => each.name === call.name && argumentsKey(each) === argumentsKey(call));
  return results.some(
    (result) =>
      twins.some(({ id }) => id === result.envelope.toolCallId) &&
      outcomeText(result.envelope) === outcomeText(envelope),
  );
}

const argumentsKey = onceEach((call: Call): string =>
  JSON.stringify(Object.entries(JSON.parse(replayableArguments(call))).sort()),
);

const timesBefore = (steps: Step[], call: Call, envelope: Envelope): number =>
  steps.slice(0, -1).filter((step) => holdsSame(step, call, envelope)).length;

/** For a result of the latest step that is about to be appended. */
export function deadLoopWarning(path: Path, call: Call, envelope: Envelope): string | undefined {
  if (timesBefore(stepsIn(thisRun(path)), call, envelope) + 1 < REPEATS) return undefined;
  return `You have made this same call ${REPEATS} times with the same result. Do not repeat it: answer with what you have, or try another way.`;
}

function ignoredWarning(steps: Step[]): boolean {
  const { assistant, results = [] } = steps.at(-1) ?? {};
  return results.some(({ warning, envelope }) => {
    const call = warning ? assistant?.calls.find(({ id }) => id === envelope.toolCallId) : undefined;
    return call !== undefined && timesBefore(steps, call, envelope) >= REPEATS;
  });
}

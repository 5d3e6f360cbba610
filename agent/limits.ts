// What ends or pauses a run that would otherwise go on: budgets, dead loops and a model that cannot call tools.
import type { Ending } from '@/schema/entries';
import type { Envelope } from '@/schema/envelope';
import type { Call } from '@/schema/model';
import { replayableArguments } from './arguments';
import { lastOf, type Path, type Step, since, stepsIn } from './path';

const MALFORMED = ['unknown_tool', 'bad_json', 'invalid_arguments'];
const MALFORMED_STEPS = 3;
const REPEATS = 3;

const thisRun = (path: Path): Path => since(path, 'user', 'continue');

export function limitReached(path: Path): Ending | undefined {
  const run = thisRun(path);
  const steps = stepsIn(run).filter(({ assistant }) => !assistant.byUser);
  if (steps.length >= MALFORMED_STEPS && steps.slice(-MALFORMED_STEPS).every(isMalformed)) {
    const message = `The model made invalid tool calls ${MALFORMED_STEPS} times in a row. Try again, or choose a more capable model.`;
    return { outcome: 'failed', cause: 'bad_calls', message };
  }
  if (ignoredWarning(steps)) {
    return {
      outcome: 'paused',
      cause: 'dead_loop',
      message: 'Paused: the model keeps making the same call and getting the same result.',
    };
  }

  const limits = lastOf(path, 'setup')?.limits;
  if (!limits) return undefined;
  const usages = run.flatMap((entry) => ('usage' in entry && entry.usage) || []);
  const tokens = usages.reduce((sum, { input = 0, output = 0 }) => sum + input + output, 0);
  const dollars = usages.reduce((sum, usage) => sum + (usage.dollars ?? 0), 0);
  const paused = (cause: Ending['cause'], limit: string): Ending => ({
    outcome: 'paused',
    cause,
    message: `Paused at the limit of ${limit} for one run.`,
  });
  if (dollars >= limits.dollars) return paused('dollars', `$${limits.dollars}`);
  if (Math.max(tokens, estimatedSpend(run)) >= limits.tokens)
    return paused('tokens', `${limits.tokens.toLocaleString('en')} tokens`);
  if (steps.length >= limits.steps) return paused('steps', `${limits.steps} ${limits.steps === 1 ? 'step' : 'steps'}`);
  return undefined;
}

/** The token limit must hold on a server that reports no usage too, so such requests count at their estimate. */
function estimatedSpend(run: Path): number {
  let spent = 0;
  let estimate = 0;
  for (const entry of run) {
    if (entry.type === 'request') estimate = entry.estimatedTokens;
    if (entry.type === 'assistant' || entry.type === 'summary')
      spent += (entry.usage?.input ?? estimate) + (entry.usage?.output ?? 0);
  }
  return spent;
}

const isMalformed = ({ results }: Step): boolean =>
  results.length > 0 && results.every(({ envelope }) => !envelope.ok && MALFORMED.includes(envelope.error.code));

const outcomeText = (envelope: Envelope): string => JSON.stringify(envelope.ok ? envelope.result : envelope.error);

function holdsSame({ assistant, results }: Step, call: Call, envelope: Envelope): boolean {
  const twins = assistant.calls.filter((each) => each.name === call.name && argumentsKey(each) === argumentsKey(call));
  return results.some(
    (result) =>
      twins.some(({ id }) => id === result.envelope.toolCallId) &&
      outcomeText(result.envelope) === outcomeText(envelope),
  );
}

const keyCache = new WeakMap<Call, string>();

function argumentsKey(call: Call): string {
  const key = keyCache.get(call) ?? JSON.stringify(Object.entries(JSON.parse(replayableArguments(call))).sort());
  keyCache.set(call, key);
  return key;
}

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

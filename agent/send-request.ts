import type { Fact, FactOf } from '@/schema/entries';
import type { Fault, ModelClient, ModelReply, ModelRequest } from '@/schema/model';
import { requestTokens } from './context';
import { attemptsAt, retryDelay } from './retries';
import type { Run } from './run';

interface Sending extends Pick<FactOf<'request'>, 'purpose' | 'model'> {
  client: ModelClient;
  request: ModelRequest;
  record(reply: ModelReply): Fact;
}

/** One attempt, journalled before it is made and after: as the reply, or as a failure with the time to try again. */
export async function sendRequest(run: Run, { client, request, purpose, model, record }: Sending): Promise<void> {
  const { journal, signal } = run;
  signal.throwIfAborted();
  const attempt = attemptsAt(journal.path(), purpose) + 1;
  await journal.append([{ type: 'request', purpose, model, attempt, estimatedTokens: requestTokens(request) }]);

  const afterSeq = journal.path().at(-1)?.seq ?? 0;
  const outcome = await client.ask(request, {
    signal,
    onDraft: (draft) => purpose === 'answer' && run.show({ draft: { ...draft, afterSeq } }),
  });
  const cause = outcome.ok ? purpose === 'summary' && flawInSummary(outcome.reply) : outcome.fault;
  if (!cause) return journal.append(outcome.ok ? [record(outcome.reply)] : []);

  const prefix = purpose === 'summary' ? 'The older messages could not be summarised. ' : '';
  const fault = { ...cause, message: prefix + cause.message };
  const delay = retryDelay(fault, attempt);
  const usage = outcome.ok ? outcome.reply.usage : outcome.usage;
  return journal.append([
    { type: 'failure', fault, usage, retryAt: delay === undefined ? undefined : run.now() + delay },
  ]);
}

/** A summary stands for the older turns for good, so it must be whole. One that was cut is tried again on less. */
function flawInSummary({ text, incomplete }: ModelReply): Fault | undefined {
  if (incomplete) return { kind: 'overflow', message: incomplete };
  return text.trim() ? undefined : { kind: 'empty', message: 'The model wrote nothing.' };
}

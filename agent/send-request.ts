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
  if (outcome.ok && (purpose === 'answer' || outcome.reply.text.trim())) return journal.append([record(outcome.reply)]);

  const cause: Fault = outcome.ok ? { kind: 'empty', message: 'The model wrote nothing.' } : outcome.fault;
  const prefix = purpose === 'summary' ? 'The older messages could not be summarised. ' : '';
  const fault = { ...cause, message: prefix + cause.message };
  const delay = retryDelay(fault, attempt);
  const usage = outcome.ok ? outcome.reply.usage : outcome.usage;
  return journal.append([
    { type: 'failure', fault, usage, retryAt: delay === undefined ? undefined : run.now() + delay },
  ]);
}

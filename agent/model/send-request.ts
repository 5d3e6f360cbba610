import type { Run } from '@/agent/run';
import { t } from '@/lib/words';
import type { FactOf } from '@/schema/journal/entries';
import type { Fault, ModelClient, ModelReply, ModelRequest, Sent, Usage } from '@/schema/model';
import { attemptsAt, retryDelay } from './retries';
import { requestTokens } from './window';

interface Sending extends Pick<FactOf<'request'>, 'purpose' | 'model' | 'budget' | 'blocks'> {
  client: ModelClient;
  request: ModelRequest;
  record(reply: ModelReply): FactOf<'assistant' | 'summary'>;
}

/** One attempt, journalled before it is made and after: as the reply, or as a failure with the time to try again. */
export async function sendRequest(run: Run, { client, request, record, ...about }: Sending): Promise<void> {
  const { purpose } = about;
  const { journal, signal } = run;
  signal.throwIfAborted();
  const attempt = attemptsAt(journal.path(), purpose) + 1;
  await journal.append([{ type: 'request', ...about, attempt, estimatedTokens: requestTokens(request) }]);

  const afterSeq = journal.path().at(-1)?.seq ?? 0;
  let sent: Sent | undefined;
  const outcome = await client.ask(request, {
    signal,
    onSent(latest) {
      sent = latest;
    },
    onDraft: (draft) => purpose === 'answer' && run.show({ draft: { ...draft, afterSeq } }),
  });
  const fail = (cause: Fault, usage?: Usage): Promise<void> => {
    const prefix = purpose === 'summary' ? `${t('The older messages could not be summarised.')} ` : '';
    const delay = retryDelay(cause, attempt);
    const retryAt = delay === undefined ? undefined : run.now() + delay;
    return journal.append([
      { type: 'failure', fault: { ...cause, message: prefix + cause.message }, usage, retryAt, sent },
    ]);
  };
  if (!outcome.ok) return fail(outcome.fault, outcome.usage);
  const flaw = purpose === 'summary' && flawInSummary(outcome.reply);
  return flaw ? fail(flaw, outcome.reply.usage) : journal.append([{ ...record(outcome.reply), sent }]);
}

/** A summary stands for the older turns for good, so it must be whole. One that was cut is tried again on less. */
function flawInSummary({ text, incomplete }: ModelReply): Fault | undefined {
  if (incomplete) return { kind: 'overflow', message: incomplete };
  return text.trim() ? undefined : { kind: 'empty', message: t('The model wrote nothing.') };
}

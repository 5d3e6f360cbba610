import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Chat } from '@/schema/journal/chat';
import { MAX_RETRIES } from '@/schema/sizes';
import type { History } from '@/ui/panel/derive/history';
import { Notice } from '@/ui/panel/notice';
import { useRun } from '@/ui/panel/use-chat';
import { useActions } from '@/ui/use-actions';
import { Answer } from './answer';

/** A reply that begins sooner needs no explaining. */
const LONG_WAIT_SECONDS = 10;

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function Waiting({ since }: { since: number }): VNode | null {
  const seconds = Math.floor((useNow() - since) / 1000);
  if (seconds < LONG_WAIT_SECONDS) return null;
  return (
    <p class="aside">
      {t(
        'Waiting for the model: {seconds} s. One that runs on your computer may first have to load, and to read the whole chat.',
        { seconds },
      )}
    </p>
  );
}

function Countdown({ until, attempt }: { until: number; attempt: number }): VNode {
  const now = useNow();
  const seconds = Math.ceil((until - now) / 1000);
  const values = { seconds, attempt, attempts: MAX_RETRIES };
  // A screen reader would otherwise announce every second.
  return (
    <span aria-live="off">
      {seconds > 0
        ? t('Trying again in {seconds} s (attempt {attempt} of {attempts}).', values)
        : t('Trying again now (attempt {attempt} of {attempts}).', values)}
    </span>
  );
}

/** What a run is doing now. A token redraws this and nothing else. */
export function Progress({ chat, history: { head: latest, turns } }: { chat: Chat; history: History }): VNode | null {
  const { host, run } = useActions();
  const { draft, halted, waitingFor } = useRun(host, chat, latest?.seq ?? 0);

  if (halted) {
    return (
      <Notice text={halted} alert>
        <button type="button" class="primary" onClick={() => run({ type: 'continue', chatId: chat.id })}>
          {t('Continue')}
        </button>
      </Notice>
    );
  }
  if (chat.state !== 'working' || latest?.type === 'end' || latest?.type === 'question') return null;
  if (waitingFor) return <Notice text={waitingFor} />;
  if (latest?.type === 'failure' && latest.retryAt !== undefined) {
    // The first request is no retry, so the one that failed has the number of the retry to come.
    const attempt = turns.at(-1)?.entries.findLast((entry) => entry.type === 'request')?.attempt ?? 1;
    return (
      <p class="aside">
        {latest.fault.message}
        <br />
        <Countdown until={latest.retryAt} attempt={attempt} />
      </p>
    );
  }
  if (latest?.type === 'request' && latest.purpose === 'summary')
    return <p class="aside">{t('Summarising older turns…')}</p>;
  return (
    // A screen reader is given the answer once, when it has become an entry.
    <div class="turn draft" aria-busy aria-live="off">
      {draft && draft.afterSeq === latest?.seq ? (
        <Answer {...draft} after={draft.afterSeq} />
      ) : (
        latest?.type === 'request' && <Waiting since={latest.time} />
      )}
      <div class="working" role="img" aria-label={t('Working')} />
    </div>
  );
}

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Chat } from '@/schema/chat';
import { MAX_RETRIES } from '@/schema/defaults';
import type { Entry } from '@/schema/entries';
import { useActions } from '@/ui/panel/context';
import { Notice } from '@/ui/panel/notice';
import { useRun } from '@/ui/panel/use-chat';
import { Answer } from './answer';

function Countdown({ until }: { until: number }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((until - now) / 1000);
  // A screen reader would otherwise announce every second.
  return <span aria-hidden>{seconds > 0 ? ` in ${seconds} s` : ' now'}</span>;
}

/** What a run is doing now. A token redraws this and nothing else. */
export function Progress({ chat, entries }: { chat: Chat; entries: Entry[] }): VNode | null {
  const { host, run } = useActions();
  const latest = entries.at(-1);
  const { draft, halted, waitingFor } = useRun(host, chat, latest?.seq ?? 0);

  if (halted) {
    return (
      <Notice text={halted} alert>
        <button type="button" class="primary" onClick={() => run({ type: 'continue', chatId: chat.id })}>
          Continue
        </button>
      </Notice>
    );
  }
  if (chat.state !== 'working' || latest?.type === 'end' || latest?.type === 'question') return null;
  if (waitingFor) return <Notice text={waitingFor} />;
  if (latest?.type === 'failure' && latest.retryAt !== undefined) {
    // The first request is no retry, so the one that failed has the number of the retry to come.
    const retry = entries.findLast((entry) => entry.type === 'request')?.attempt;
    return (
      <p class="aside">
        {latest.fault.message}
        <br />
        Trying again
        <Countdown until={latest.retryAt} /> (attempt {retry} of {MAX_RETRIES}).
      </p>
    );
  }
  if (latest?.type === 'request' && latest.purpose === 'summary') return <p class="aside">Summarising older turns…</p>;
  return (
    <div class="turn" aria-busy>
      {draft && draft.afterSeq === latest?.seq && <Answer {...draft} after={draft.afterSeq} />}
      <div class="working" role="img" aria-label="Working" />
    </div>
  );
}

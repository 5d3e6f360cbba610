import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LANGUAGE, t } from '@/lib/words';
import type { Chat } from '@/schema/journal/chat';
import { download } from '@/ui/download';
import { costLine, usagesOf } from '@/ui/panel/derive/cost';
import { endingOf, entriesOf, type Turn, waitingQuestion } from '@/ui/panel/derive/turns';
import { Notice } from '@/ui/panel/notice';
import { ApprovalCard } from '@/ui/panel/transcript/approval-card';
import { useRun } from '@/ui/panel/use-chat';
import { useActions } from '@/ui/use-actions';
import { duration } from './step-words';
import { Timeline } from './timeline';

const TICK_MS = 1000;

/** The time, which goes on while `ticking`. */
function useNow(ticking: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = ticking ? setInterval(() => setTick(Date.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

/** Watching also wakes a background that was killed in mid-run. */
function Watch({ chat }: { chat: Chat }): VNode | null {
  const { waitingFor, halted } = useRun(useActions().host, chat, chat.seq);
  const text = halted ?? waitingFor;
  return text ? <Notice text={text} alert /> : null;
}

export function RunView({ chat, turn }: { chat: Chat; turn: Turn }): VNode {
  const { host, run, report } = useActions();
  const { user, setup } = turn;
  const ending = endingOf(turn);
  const question = waitingQuestion(turn);
  const entries = entriesOf(turn);
  const now = useNow(!ending);
  const span = { start: user.time, end: ending?.time ?? now };

  async function save(): Promise<void> {
    const entryIds = [...(setup ? [setup] : []), ...entries].map(({ id }) => id);
    const json = await host.command({ type: 'export-run', chatId: chat.id, entryIds });
    download(new Blob([json], { type: 'application/json' }), `sidehand-run-${user.id}.json`);
  }

  return (
    <section class="run" aria-labelledby="run-title">
      <div class="run-head">
        <div>
          <h2 id="run-title" dir="auto">
            {user.text || chat.title}
          </h2>
          <p class="muted">
            {new Date(user.time).toLocaleString(LANGUAGE)} · {duration(span.end - span.start)} ·{' '}
            {costLine(usagesOf(entries))}
          </p>
        </div>
        {!ending && (
          <button type="button" onClick={() => run({ type: 'stop', chatId: chat.id })}>
            {t('Stop')}
          </button>
        )}
        <button type="button" onClick={() => save().catch(report)}>
          <Download aria-hidden />
          {t('Export as JSON')}
        </button>
      </div>
      {!ending && chat.state === 'working' && <Watch chat={chat} />}
      <div aria-live="polite">{question && <ApprovalCard key={question.id} question={question} />}</div>
      <Timeline label={t('Timeline')} turn={turn} span={span} />
    </section>
  );
}

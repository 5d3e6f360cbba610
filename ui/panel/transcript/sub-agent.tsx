import type { ComponentChildren, VNode } from 'preact';
import { t } from '@/lib/words';
import { openQuestion } from '@/schema/journal/run-state';
import { type CallRecord, callsOf, endingOf, isUncertain, type Turn } from '@/ui/panel/derive/turns';
import { Ending } from './ending';
import { Fold } from './fold';
import { LineText } from './line';
import { CallIcon } from './tool-line';

function statusOf(thread: Turn): ComponentChildren {
  if (openQuestion(thread.entries)) return t('Waiting for your approval');
  const line = [...callsOf(thread).values()].findLast((record) => record.line)?.line;
  return line ? <LineText line={line} /> : t('Working…');
}

interface Props {
  record: CallRecord;
  thread: Turn;
  live: boolean;
  /** The sub-agent's steps. */
  children: ComponentChildren;
}

/** A call that a sub-agent answers. It opens to that sub-agent's transcript. */
export function SubAgent({ record, thread, live, children }: Props): VNode {
  const ending = endingOf(thread);
  const atWork = live && !record.result && !ending;
  const line = record.line ?? { lead: record.call.name };
  const task = record.started?.reach.delegates?.task;
  return (
    <>
      <Fold
        icon={<CallIcon {...record} live={live && (!ending || ending.outcome === 'done')} />}
        summary={<LineText line={line} />}
      >
        {() => (
          <div class="turn thread" aria-live="off">
            {task !== line.subject && (
              <p class="verbatim task" dir="auto">
                {task}
              </p>
            )}
            {children}
            {ending && <Ending ending={ending} latest={false} />}
          </div>
        )}
      </Fold>
      {[...callsOf(thread).values()].some(isUncertain) && (
        <p class="aside danger">
          {t('One of its steps did not finish properly, but may have happened. Check before you repeat it.')}
        </p>
      )}
      {atWork && (
        <p class="aside clipped sub-agent-status" aria-live="off">
          {statusOf(thread)}
        </p>
      )}
    </>
  );
}

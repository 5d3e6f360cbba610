import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LANGUAGE, t } from '@/lib/words';
import { hostPatternsWithTwins } from '@/permissions/sites';
import { chatPage } from '@/schema/names';
import type { Schedule } from '@/schema/schedules/schedule';
import { allSchedules } from '@/storage/schedules/queries';
import { ConfirmRow } from '@/ui/options/confirm-row';
import { Caption, Group, OutsideLink } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';
import { ScheduleFacts } from '@/ui/schedules/schedule-facts';
import { useLive } from '@/ui/use-live';
import { ScheduleForm } from './schedule-form';

const timeOf = (at: number): string =>
  new Date(at).toLocaleString(LANGUAGE, { dateStyle: 'medium', timeStyle: 'short' });

function State({ schedule: { running, paused, nextAt, last } }: { schedule: Schedule }): VNode {
  const now = running && (running.told ? t('Sidehand is waiting for your approval') : t('Running…'));
  const chatId = running?.chatId ?? last?.chatId;
  return (
    <p role="status">
      {now ?? (paused ? t('Paused.') : t('Next: {time}.', { time: timeOf(nextAt) }))}{' '}
      {last && !running && (
        <span class={last.kind === 'trouble' ? 'danger' : undefined}>
          {t('Last, {time}: {text}', { time: timeOf(last.at), text: last.text })}
        </span>
      )}{' '}
      {chatId && <OutsideLink href={chatPage(chatId)}>{t('Open its chat')}</OutsideLink>}
    </p>
  );
}

function ScheduleRow({ schedule }: { schedule: Schedule }): VNode {
  const { host, write } = usePage();
  const [confirming, setConfirming] = useState(false);
  const { id, url, paused, running } = schedule;
  /** One from a backup has yet to get the browser's permissions. */
  function withAccess(command: Parameters<typeof write>[0]): void {
    void host.requestAccess(url ? hostPatternsWithTwins(url) : []).then(() => write(command));
    host.askToNotify();
  }
  const pause = { type: 'pause-schedule', id, paused: !paused } as const;
  return (
    <div>
      <div class="padded schedule">
        <ScheduleFacts plan={schedule} />
        <State schedule={schedule} />
        <div class="actions">
          <button type="button" disabled={Boolean(running)} onClick={() => withAccess({ type: 'run-schedule', id })}>
            {t('Run now')}
          </button>
          <button type="button" onClick={() => (paused ? withAccess(pause) : write(pause))}>
            {paused ? t('Resume') : t('Pause')}
          </button>
          <button type="button" onClick={() => setConfirming(true)}>
            {t('Delete')}
          </button>
        </div>
      </div>
      {confirming && (
        <ConfirmRow
          warning={t('This deletes the schedule for good. Its chats stay.')}
          action={t('Delete the schedule')}
          onConfirm={() => write({ type: 'delete-schedule', id })}
          onKeep={() => setConfirming(false)}
        />
      )}
    </div>
  );
}

export function SchedulesSection(): VNode | null {
  const schedules = useLive(allSchedules);
  const [adding, setAdding] = useState(false);
  if (!schedules) return null;
  return (
    <Group
      title={t('Schedules and watches')}
      about={t('They run while the browser is open. A run that was missed happens once, at the next start.')}
    >
      <div class="card">
        <div class="row">
          <Caption
            title={schedules.length === 0 && t('No schedules yet')}
            detail={t('You can also ask in the panel: “Tell me if this price falls below 40.”')}
          />
          <button type="button" aria-expanded={adding} onClick={() => setAdding(true)}>
            <Plus aria-hidden />
            {t('Add a schedule')}
          </button>
        </div>
        {adding && <ScheduleForm onDone={() => setAdding(false)} />}
        {schedules.map((schedule) => (
          <ScheduleRow key={schedule.id} schedule={schedule} />
        ))}
      </div>
    </Group>
  );
}

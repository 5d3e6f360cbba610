import { Clock, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { queuedMessages } from '@/storage/queries';
import { IconButton } from '@/ui/icon-button';
import { labelOf } from '@/ui/panel/chip';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import './queue.css';

export function Queue({ chatId }: { chatId: string }): VNode {
  const { run, compose } = useActions();
  const queued = useLive(() => queuedMessages(chatId), [chatId]);
  return (
    <ul class="queue" aria-live="polite">
      {queued?.map(({ id, text, attachments }) => (
        <li key={id}>
          <Clock aria-hidden />
          <span class="clipped">
            <span class="muted">{t('Waiting:')}</span> {text.slice(0, 200) || attachments.map(labelOf).join(', ')}
          </span>
          <IconButton
            icon={X}
            label={t('Remove from the queue')}
            class="small"
            onClick={() => {
              void run({ type: 'unqueue', id });
              compose();
            }}
          />
        </li>
      ))}
    </ul>
  );
}

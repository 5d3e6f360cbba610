import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Host } from '@/schema/host';
import { getChat } from '@/storage/queries';
import { IconButton } from '@/ui/icon-button';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';

/** Marks the chat on show as seen, and gives the latest other chat whose run has ended unseen. */
function useFinished(host: Host, shownId: string | undefined): string | undefined {
  const [finished, setFinished] = useState<string[]>([]);
  const [hidden, setHidden] = useState(document.hidden);
  const seenId = hidden ? undefined : shownId;
  const isNews = seenId !== undefined && finished.includes(seenId);

  useEffect(() => host.watchFinished(setFinished), [host]);
  useEffect(() => {
    const follow = (): void => setHidden(document.hidden);
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);
  useEffect(() => (seenId ? host.markShown(seenId) : undefined), [host, seenId]);
  useEffect(() => {
    if (isNews) host.command({ type: 'seen', chatId: seenId }).catch(console.error);
  }, [host, seenId, isNews]);

  return finished.find((id) => id !== shownId);
}

export function FinishedNotice({ shownId, onOpen }: { shownId?: string; onOpen(chatId: string): void }): VNode {
  const { host, run, compose } = useActions();
  const chatId = useFinished(host, shownId);
  const chat = useLive(async () => (chatId ? getChat(chatId) : undefined), [chatId]);
  function dismiss(id: string): void {
    void run({ type: 'seen', chatId: id });
    compose();
  }
  return (
    <div class="finished" role="status">
      {chat && (
        <>
          <button type="button" class="quiet" onClick={() => onOpen(chat.id)}>
            <span class="clipped">{t('Run ended: {chat}', { chat: chat.title })}</span>
          </button>
          <IconButton icon={X} label={t('Mark as seen')} class="small" onClick={() => dismiss(chat.id)} />
        </>
      )}
    </div>
  );
}

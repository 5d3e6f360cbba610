import { Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { getKept } from '@/storage/queries';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';

export function Undo({ chatId, callId }: { chatId: string; callId: string }): VNode | null {
  const { run } = useActions();
  const kept = useLive(() => getKept(callId), [callId]);
  if (kept?.undone) return <p class="aside undo">{t('Undone.')}</p>;
  if (kept?.undo === undefined) return null;
  return (
    <button type="button" class="quiet undo" onClick={() => run({ type: 'undo', chatId, callId })}>
      <Undo2 aria-hidden />
      {t('Undo')}
    </button>
  );
}

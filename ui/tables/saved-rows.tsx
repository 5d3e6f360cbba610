import type { VNode } from 'preact';
import { plural, t } from '@/lib/words';
import type { Earlier } from '@/schema/tables/tables';
import { getKept } from '@/storage/queries';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { openInTab } from './in-tab';
import './tables.css';

/** Under a save: that the table was there before, and the way to it. */
export function SavedRows({ callId }: { callId: string }): VNode | null {
  const { run } = useActions();
  const earlier = useLive(() => getKept(callId), [callId])?.undo as Earlier | undefined;
  if (!earlier) return null;
  const { id, table, removed } = earlier;
  const before = table?.rowCount ?? 0;
  const wasAdded = before > 0 && removed.length === 0;
  return (
    <div class="saved-rows">
      {before > 0 && (
        <p class="aside">
          {wasAdded
            ? plural(before, 'Added to the {count} row that was there.', 'Added to the {count} rows that were there.')
            : plural(before, 'In place of {count} row.', 'In place of {count} rows.')}
        </p>
      )}
      {wasAdded && (
        <button type="button" class="quiet" onClick={() => run({ type: 'drop-older-rows', callId })}>
          {t('Replace them instead')}
        </button>
      )}
      <button type="button" class="quiet" onClick={() => openInTab({ table: id })}>
        {t('Open the table')}
      </button>
    </div>
  );
}

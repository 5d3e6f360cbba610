import { Pencil, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clip } from '@/lib/text';
import { LANGUAGE, t } from '@/lib/words';
import type { MemoryRow } from '@/schema/data/memory';
import { IconButton } from '@/ui/icon-button';
import { Caption } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';
import { MemoryForm } from './memory-form';

export function MemoryItem({ memory, leftOut }: { memory: MemoryRow; leftOut: boolean }): VNode {
  const { write, offerUndo } = usePage();
  const [editing, setEditing] = useState(false);
  if (editing) return <MemoryForm memory={memory} onDone={() => setEditing(false)} />;

  const { id, text, createdAt } = memory;
  const name = clip(text, 60);

  async function remove(): Promise<void> {
    if (!(await write({ type: 'delete-memory', id }))) return;
    offerUndo({
      text: t('Deleted “{name}”', { name }),
      undo: () => write({ type: 'save-memory', id, text, createdAt }),
    });
  }

  return (
    <div class="row item memory">
      <Caption
        title={<bdi>{text}</bdi>}
        detail={
          <>
            {new Date(createdAt).toLocaleDateString(LANGUAGE, { dateStyle: 'medium' })}
            {leftOut && <span class="danger"> · {t('Left out: no room')}</span>}
          </>
        }
      />
      <IconButton icon={Pencil} label={t('Edit {name}', { name })} onClick={() => setEditing(true)} />
      <IconButton icon={Trash2} label={t('Delete {name}', { name })} onClick={remove} />
    </div>
  );
}

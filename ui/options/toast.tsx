import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '@/lib/words';
import { IconButton } from '@/ui/icon-button';
import type { Deletion } from './use-page';

interface ToastProps {
  text: string;
  onDismiss(): void;
  children?: ComponentChildren;
}

export function Toast({ text, onDismiss, children }: ToastProps): VNode {
  return (
    <div class="toast">
      <p>{text}</p>
      {children}
      <IconButton icon={X} label={t('Dismiss')} onClick={onDismiss} />
    </div>
  );
}

/** Offers to undo the latest deletion, and then the one before it. It stays until it is dismissed. */
export function UndoToast({ deletions, onForget }: { deletions: Deletion[]; onForget(some: Deletion[]): void }): VNode {
  const latest = deletions.at(-1);
  function undo(deletion: Deletion): void {
    onForget([deletion]);
    deletion.undo();
  }
  return (
    <div role="status">
      {latest && (
        <Toast key={deletions.length} text={latest.text} onDismiss={() => onForget(deletions)}>
          <button type="button" onClick={() => undo(latest)}>
            {t('Undo')}
          </button>
        </Toast>
      )}
    </div>
  );
}

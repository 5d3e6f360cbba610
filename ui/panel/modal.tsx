import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '@/lib/words';
import './modal.css';

interface Props {
  title: string;
  children: ComponentChildren;
  /** The control that goes ahead. "Cancel" has the focus, so a stray key does no harm. */
  action: ComponentChildren;
  onClose(): void;
}

export function Modal({ title, children, action, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const { current } = dialog;
    current?.showModal();
    // A dialog that is removed while open does not give the focus back by itself.
    return () => {
      if (current?.open) queueMicrotask(() => document.activeElement === document.body && opener?.focus());
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <div class="buttons">
        <button type="button" onClick={() => dialog.current?.close()}>
          {t('Cancel')}
        </button>
        {action}
      </div>
    </dialog>
  );
}

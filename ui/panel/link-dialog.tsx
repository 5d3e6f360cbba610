import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { Modal } from './modal';

export function LinkDialog({ url, onClose }: { url: URL; onClose(): void }): VNode {
  const open = (): void => {
    window.open(url, '_blank', 'noreferrer');
    onClose();
  };
  return (
    <Modal
      title={t('Open this address?')}
      onClose={onClose}
      action={
        <button type="button" class="primary" onClick={open}>
          {t('Open')}
        </button>
      }
    >
      <p>{t('The model wrote it after reading outside content. Check that it carries nothing of yours.')}</p>
      <pre class="exact">{url.href}</pre>
    </Modal>
  );
}

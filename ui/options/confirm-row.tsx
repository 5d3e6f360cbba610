import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { Caption } from './layout';

interface Props {
  warning: string;
  /** What the button that goes ahead says. */
  action: string;
  onConfirm(): void;
  onKeep(): void;
}

export function ConfirmRow({ warning, action, onConfirm, onKeep }: Props): VNode {
  return (
    <div class="row buttons" role="alert">
      <Caption title={warning} />
      <button type="button" class="danger" onClick={onConfirm}>
        {action}
      </button>
      <button type="button" onClick={onKeep}>
        {t('Keep')}
      </button>
    </div>
  );
}

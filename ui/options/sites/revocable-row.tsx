import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { Caption } from '@/ui/options/layout';

interface Props {
  title: string;
  detail: string;
  /** Is given the words for the offer of Undo. */
  onRevoke(said: string): void;
}

export function RevocableRow({ title, detail, onRevoke }: Props): VNode {
  return (
    <div class="row">
      <Caption title={title} detail={detail} />
      <button type="button" onClick={() => onRevoke(t('Revoked: {grant}', { grant: title }))}>
        {t('Revoke')}
        <span class="visually-hidden"> {title}</span>
      </button>
    </div>
  );
}

import { CircleAlert, CirclePause, X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '@/lib/words';
import { IconButton } from '@/ui/icon-button';
import './notice.css';

interface Props {
  text: string;
  /** Something went wrong, as opposed to a pause. */
  alert?: boolean;
  onDismiss?(): void;
  /** Buttons for the next step. */
  children?: ComponentChildren;
}

export function Notice({ text, alert, onDismiss, children }: Props): VNode {
  const Icon = alert ? CircleAlert : CirclePause;
  return (
    <div class="notice">
      <Icon aria-hidden class={alert ? 'danger' : 'muted'} />
      <div>
        <p role={alert ? 'alert' : undefined}>{text}</p>
        {children && <div class="buttons">{children}</div>}
      </div>
      {onDismiss && <IconButton icon={X} label={t('Dismiss')} class="small" onClick={onDismiss} />}
    </div>
  );
}

import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';

interface Props {
  icon: LucideIcon;
  /** The accessible name, and the tooltip unless there is a `tip`. */
  label: string;
  tip?: string;
  class?: string;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, tip = label, class: extra = '', onClick }: Props): VNode {
  return (
    <button type="button" class={`icon ${extra}`} aria-label={label} title={tip} onClick={onClick}>
      <Icon aria-hidden />
    </button>
  );
}

import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';

interface Props {
  icon: LucideIcon;
  /** The accessible name, and the tooltip. */
  label: string;
  class?: string;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, class: extra = '', onClick }: Props): VNode {
  return (
    <button type="button" class={`icon ${extra}`} aria-label={label} title={label} onClick={onClick}>
      <Icon aria-hidden />
    </button>
  );
}

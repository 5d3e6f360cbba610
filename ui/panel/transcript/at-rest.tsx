import type { LucideIcon } from 'lucide-preact';
import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';

/** Whether the chat has no run and nothing waiting, so that another branch can be started or shown. */
export const AtRestContext = createContext(false);

interface Props {
  icon: LucideIcon;
  label: string;
  /** Absent where there is nothing to do. */
  onClick?(): void;
}

/** A button that works only while the chat is at rest. It keeps the focus when it cannot be used. */
export function RestButton({ icon: Icon, label, onClick }: Props): VNode {
  const usable = useContext(AtRestContext) && onClick !== undefined;
  return (
    <button
      type="button"
      class="icon small"
      aria-label={label}
      title={label}
      aria-disabled={!usable}
      onClick={usable ? onClick : undefined}
    >
      <Icon aria-hidden />
    </button>
  );
}

import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import './fold.css';

interface Props {
  icon?: VNode;
  summary: ComponentChildren;
  /** Called only while the fold is open. */
  children(): ComponentChildren;
}

/** One quiet line that opens to its details. */
export function Fold({ icon, summary, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {icon}
        <span class="fold-line">{summary}</span>
        <ChevronRight aria-hidden class="chevron" />
      </summary>
      {open && <div class="fold-body">{children()}</div>}
    </details>
  );
}

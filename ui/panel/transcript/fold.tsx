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
      {/* "toggle" comes a frame late, and the transcript would take the body for new text and scroll past the line. */}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a control, and its keys click it */}
      <summary onClick={() => setOpen(true)}>
        {icon}
        <span class="fold-line">{summary}</span>
        <ChevronRight aria-hidden class="chevron" />
      </summary>
      {open && <div class="fold-body">{children()}</div>}
    </details>
  );
}

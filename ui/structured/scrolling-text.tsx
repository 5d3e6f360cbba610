import type { ComponentChildren, VNode } from 'preact';
import './scrolling-text.css';

/** Exact text of any length, in a box that the keyboard can scroll. */
export function ScrollingText({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the focus
    // biome-ignore lint/a11y/useSemanticElements: the text is preformatted, and no form
    <pre class="scrolling-text" role="group" aria-label={label} tabIndex={0}>
      {children}
    </pre>
  );
}

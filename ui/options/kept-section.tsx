import { type ComponentChildren, createPortal, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/**
 * Once the user has typed in a section, it lives on while another is shown, so that nothing unsaved is lost. It waits
 * outside the document, where its controls cannot be taken for those of the same name that are on show.
 */
export function KeptSection({ shown, children }: { shown: boolean; children: ComponentChildren }): VNode | null {
  const [body] = useState(() => document.createElement('div'));
  const [wasTypedIn, setTypedIn] = useState(false);
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (shown ? place.current?.append(body) : body.remove()), [shown]);
  return (
    <div ref={place} class="section-body" onInput={() => setTypedIn(true)}>
      {(shown || wasTypedIn) && createPortal(children, body)}
    </div>
  );
}

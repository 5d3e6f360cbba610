import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import temml from 'temml';
import type { FormulaToken } from './formulas';
import 'temml/dist/Temml-Local.css';

/** A longer formula may be wider than the panel, and the keyboard must be able to scroll it. */
const ALWAYS_FITS = 24;

/** Temml builds MathML elements one by one. Untrusted, it refuses links, images, classes and styles. */
export function Formula({ raw, tex, display }: FormulaToken): VNode {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    // A reference would be an empty link.
    const macros = { '\\ref': '\\text', '\\eqref': '\\text' };
    try {
      temml.render(tex, box.current, {
        displayMode: display,
        throwOnError: true,
        trust: false,
        macros,
        maxSize: [20, 300],
      });
    } catch {
      // What is not valid TeX is shown as it was written.
      box.current.textContent = raw;
    }
  }, [raw, tex, display]);
  const mayScroll = display || tex.length > ALWAYS_FITS;
  return <span ref={box} class={display ? 'formula display' : 'formula'} tabIndex={mayScroll ? 0 : undefined} />;
}

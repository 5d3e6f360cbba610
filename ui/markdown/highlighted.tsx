import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import type { ComponentChildren, VNode } from 'preact';
import { memo } from 'preact/compat';
import './highlighted.css';

export interface Code {
  code: string;
  language?: string;
}

const lowlight = createLowlight(common);

function span(node: RootContent): ComponentChildren {
  if (node.type === 'text') return node.value;
  if (node.type !== 'element') return null;
  return <span class={[node.properties.className].flat().join(' ')}>{node.children.map(span)}</span>;
}

/** The language is never guessed: wrong colours mislead more than none. */
export const Highlighted = memo(
  ({ code, language }: Required<Code>): VNode => (
    <>{lowlight.registered(language) ? lowlight.highlight(language, code).children.map(span) : code}</>
  ),
);

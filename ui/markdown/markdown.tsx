import type { ComponentType, VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { NO_BLOCKS, readBlocks } from './blocks';
import type { MarkdownToken } from './lex';
import { type LinkProps, node } from './nodes';
import { useKeptSelection } from './use-kept-selection';
import './markdown.css';

/** Blocks are drawn in groups, so that neither Preact nor the browser's layout visits each of thousands for a token. */
const GROUP = 64;

interface Props {
  /** May grow from one render to the next, as an answer streams. */
  text: string;
  Link: ComponentType<LinkProps>;
}

export function Markdown({ text, Link }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  useKeptSelection(root);
  const blocks = useRef(NO_BLOCKS);
  blocks.current = useMemo(() => readBlocks(text, blocks.current), [text]);
  const { settled, open } = blocks.current;

  // Preact skips a node that it has seen before, so what is settled costs no more work.
  const drawn = useMemo(() => new WeakMap<MarkdownToken, VNode>(), [Link]);
  const groupEndingIn = useMemo(() => new WeakMap<MarkdownToken, VNode>(), [Link]);
  const draw = (token: MarkdownToken): VNode => {
    const block = drawn.get(token) ?? <>{node(token, { Link, depth: 0 })}</>;
    drawn.set(token, block);
    return block;
  };

  const groups: VNode[] = [];
  for (let last = settled[GROUP - 1]; last; last = settled[(groups.length + 1) * GROUP - 1]) {
    const start = groups.length * GROUP;
    const group = groupEndingIn.get(last) ?? <div>{settled.slice(start, start + GROUP).map(draw)}</div>;
    groupEndingIn.set(last, group);
    groups.push(group);
  }
  groups.push(
    <div>
      {settled
        .slice(groups.length * GROUP)
        .concat(open)
        .map(draw)}
    </div>,
  );
  return (
    <div ref={root} class="markdown">
      {groups}
    </div>
  );
}

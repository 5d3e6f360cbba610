import type { MarkedToken } from 'marked';
import type { ComponentType, VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { NO_BLOCKS, readBlocks } from './blocks';
import { type LinkProps, node } from './nodes';
import './markdown.css';

interface Props {
  /** May grow from one render to the next, as an answer streams. */
  text: string;
  Link: ComponentType<LinkProps>;
}

export function Markdown({ text, Link }: Props): VNode {
  const blocks = useRef(NO_BLOCKS);
  blocks.current = useMemo(() => readBlocks(text, blocks.current), [text]);

  // Preact skips a node that it has seen before, so a settled block costs no more work.
  const drawn = useMemo(() => new WeakMap<MarkedToken, VNode>(), [Link]);
  const draw = (token: MarkedToken): VNode => {
    const block = drawn.get(token) ?? <>{node(token, { Link, depth: 0 })}</>;
    drawn.set(token, block);
    return block;
  };
  return <div class="markdown">{[...blocks.current.settled, ...blocks.current.open].map(draw)}</div>;
}

import type { VNode } from 'preact';
import { reveal } from '@/ui/panel/derive/reveal';
import { ScrollingText } from '@/ui/structured/scrolling-text';
import type { Piece } from './differences';

interface Props {
  title: string;
  /** Absent if there is nothing to show. */
  text?: string | Piece[];
  note?: string;
}

function draw({ value, mark: Mark }: Piece, key: number): VNode | string {
  return Mark ? <Mark key={key}>{reveal(value)}</Mark> : reveal(value);
}

/** Some exact text under its heading. */
export function Part({ title, text, note }: Props): VNode {
  return (
    <div class="part">
      <h3>{title}</h3>
      {text !== undefined && (
        <ScrollingText label={title}>{typeof text === 'string' ? reveal(text) : text.map(draw)}</ScrollingText>
      )}
      {note && <p class="muted">{note}</p>}
    </div>
  );
}

import type { VNode } from 'preact';
import type { Line } from '@/schema/journal/envelope';

/** The subject comes from a page or the model, so it is set apart and cannot reorder our words around it. */
export function LineText({ line: { lead, subject, tail } }: { line: Line }): VNode {
  return (
    <>
      <span>{lead}</span> {subject && <bdi class="subject">{subject.replace(/\p{Bidi_Control}/gu, '')}</bdi>}{' '}
      {tail && <span class="tail">{tail}</span>}
    </>
  );
}

import { diffArrays } from 'diff';
import type { VNode } from 'preact';
import { reveal } from '@/ui/panel/derive/reveal';

/** Past this many changed words, the two texts read better whole. */
const MOST_CHANGED = 60;

const wordsOf = (text: string): string[] => reveal(text).match(/\s*\S+|\s+/g) ?? [];

/** A passage, with the words that go struck out and those that come marked. */
export function Difference({ was, value }: { was: string; value: string }): VNode {
  const [before, after] = [wordsOf(was), wordsOf(value)];
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGED }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <span class="verbatim" dir="auto">
      {parts.map(({ value: words, added, removed }, index) => {
        const Mark = added ? 'ins' : removed ? 'del' : 'span';
        return <Mark key={index}>{words.join('')}</Mark>;
      })}
    </span>
  );
}

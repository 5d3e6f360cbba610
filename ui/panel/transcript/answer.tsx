import { Lightbulb } from 'lucide-preact';
import { createContext, type VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { Entry } from '@/schema/entries';
import { Markdown } from '@/ui/markdown/markdown';
import type { LinkProps } from '@/ui/markdown/nodes';
import { Fold } from './fold';
import { AnswerLink } from './link';

/** The chat's entries, behind a reference: an answer depends only on those before it, so new ones redraw nothing. */
export const EntriesContext = createContext<{ current: Entry[] }>({ current: [] });

interface Props {
  text: string;
  reasoning?: string;
  /** The last entry that its links and quotations may rest on. */
  after: number;
}

export function Answer({ text, reasoning, after }: Props): VNode {
  const entries = useContext(EntriesContext);
  const Link = useMemo(() => {
    let earlier: Entry[] | undefined;
    return (props: LinkProps): VNode => {
      earlier ??= entries.current.filter(({ seq }) => seq <= after);
      return <AnswerLink {...props} earlier={earlier} />;
    };
  }, [entries, after]);

  return (
    <>
      {reasoning?.trim() && (
        <Fold icon={<Lightbulb aria-hidden />} summary="Reasoning">
          {() => <p class="verbatim">{reasoning.trim()}</p>}
        </Fold>
      )}
      {text.trim() && <Markdown text={text} Link={Link} />}
    </>
  );
}

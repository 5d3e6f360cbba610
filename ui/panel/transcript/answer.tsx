import { Lightbulb } from 'lucide-preact';
import { createContext, type VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Entry } from '@/schema/journal/entries';
import { lazy } from '@/ui/lazy';
import type { LinkProps } from '@/ui/markdown/nodes';
import { EMPTY_HISTORY } from '@/ui/panel/derive/history';
import { entriesOf } from '@/ui/panel/derive/turns';
import { Fold } from './fold';
import { AnswerLink } from './link';

export const Markdown = lazy(async () => (await import('@/ui/markdown/markdown')).Markdown);

/** Behind a reference: an answer depends only on the entries before it, so new ones redraw nothing. */
export const HistoryContext = createContext({ current: EMPTY_HISTORY });

interface Props {
  text: string;
  reasoning?: string;
  /** The last entry that its links and quotations may rest on. */
  after: number;
}

export function Answer({ text, reasoning, after }: Props): VNode {
  const history = useContext(HistoryContext);
  const Link = useMemo(() => {
    let earlier: Entry[] | undefined;
    return (props: LinkProps): VNode => {
      const { whole, turns } = history.current;
      if (whole) earlier ??= turns.flatMap(entriesOf).filter(({ seq }) => seq <= after);
      return <AnswerLink {...props} earlier={earlier} />;
    };
  }, [history, after]);

  return (
    <>
      {reasoning?.trim() && (
        <Fold icon={<Lightbulb aria-hidden />} summary={t('Reasoning')}>
          {() => <p class="verbatim">{reasoning.trim()}</p>}
        </Fold>
      )}
      {text.trim() && <Markdown text={text} Link={Link} />}
    </>
  );
}

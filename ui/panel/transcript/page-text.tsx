import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { CopyButton } from '@/ui/copy-button';
import { asWritten } from '@/ui/markdown/as-written';
import { Answer } from './answer';

/** In a box of its own, so that it opens at its start while the chat stays at its end. */
export function PageText({ text, after }: { text: string; after: number }): VNode {
  return (
    <div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do. */}
      <section class="page-text" aria-label={t('The text of the page')} tabIndex={0}>
        <Answer text={asWritten(text)} after={after} />
      </section>
      <CopyButton label={t('Copy the text')} text={text} />
    </div>
  );
}

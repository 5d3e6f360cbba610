// Code and formulas are readable at once. The libraries that dress them are fetched when an answer first has one.
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { CopyButton } from '@/ui/copy-button';
import { lazy } from '@/ui/lazy';
import type { FormulaToken } from './formulas';
import type { Code } from './highlighted';

/** Colouring a longer listing would hold up the panel. */
const MOST_HIGHLIGHTED = 50_000;

const Highlighted = lazy<Required<Code>>(
  async () => (await import('./highlighted')).Highlighted,
  ({ code }) => <>{code}</>,
);

export function CodeBlock({ code, language }: Code): VNode {
  return (
    <div class="code">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must be able to do. */}
      <pre tabIndex={0}>
        <code>
          {language && code.length <= MOST_HIGHLIGHTED ? <Highlighted code={code} language={language} /> : code}
        </code>
      </pre>
      <CopyButton label={t('Copy code')} text={code} />
    </div>
  );
}

export const Formula = lazy<FormulaToken>(
  async () => (await import('./formula')).Formula,
  ({ raw }) => <>{raw}</>,
);

import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import { t } from '@/lib/words';
import type { ErrorCode } from '@/schema/error-words';
import type { EntryOf } from '@/schema/journal/entries';
import type { Calculation, PageReading, SearchResults } from '@/schema/results';
import { lazy } from '@/ui/lazy';
import { Notice } from '@/ui/panel/notice';
import './direct-result.css';

const Failure = lazy(async () => {
  const { failureText } = await import('@/ui/panel/derive/failure-text');
  return ({ code, of }: { code: ErrorCode; of: EntryOf<'result'> }) => <Notice alert text={failureText(code, of)} />;
});
const PageReply = lazy(async () => (await import('@/ui/recipes/replayed-result')).PageReply);
const PageText = lazy(async () => (await import('./page-text')).PageText);
const Hits = lazy(async () => (await import('@/ui/recipes/replayed-result')).Hits);
const FoundRows = lazy(async () => (await import('@/ui/tables/found-rows')).FoundRows);

/** A tool's result as the answer, for a slash command or a recipe that needs no model. */
export const DirectResult = memo(({ result }: { result: EntryOf<'result'> }): VNode | null => {
  const { envelope, look, forUser, seq } = result;
  if (!envelope.ok) return <Failure code={envelope.error.code} of={result} />;
  switch (look?.card) {
    // The call's line, or the card under it, says it all.
    case 'none':
    case 'saved':
    case 'weather':
    case 'table':
      return null;
    case 'reply':
      return forUser ? <PageReply text={forUser} /> : null;
    case 'hits':
      return <Hits {...(envelope.result as SearchResults)} />;
    case 'rows':
      return <FoundRows result={envelope.result} />;
    case 'figure': {
      const { value, note } = envelope.result as Calculation;
      return (
        <div>
          <p class="figure">{value}</p>
          {note && <small>{forUser ?? note}</small>}
        </div>
      );
    }
    case 'page': {
      const { text, part, parts, note } = envelope.result as PageReading;
      return (
        <>
          {text && <PageText text={text} after={seq} />}
          {parts > 1 && (
            <p class="aside">
              {t('This is part {part} of {parts}. Ask about the page to have the rest read.', { part, parts })}
            </p>
          )}
          {note && <small>{forUser ?? note}</small>}
        </>
      );
    }
    default:
      return <pre class="exact">{JSON.stringify(envelope.result, null, 2)}</pre>;
  }
});

import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import { t } from '@/lib/words';
import type { EntryOf } from '@/schema/journal/entries';
import type { Calculation, PageReading } from '@/schema/results';
import { lazy } from '@/ui/lazy';
import { Answer } from './answer';
import { Failure, ResultNote } from './tool-words';
import './direct-result.css';

const ReplayedResult = lazy(async () => (await import('@/ui/recipes/replayed-result')).ReplayedResult);
const FoundRows = lazy(async () => (await import('@/ui/tables/found-rows')).FoundRows);

/** A tool's result as the answer, for a slash command or a recipe that needs no model. */
export const DirectResult = memo(({ result: { envelope, seq } }: { result: EntryOf<'result'> }): VNode | null => {
  if (!envelope.ok) return <Failure error={envelope.error} />;
  switch (envelope.name) {
    // The call's line, or the card under it, says it all.
    case 'get_weather':
    case 'query_database':
    case 'open_page':
    case 'save_records':
    case 'delete_record':
    case 'draft_email':
    case 'remember':
      return null;
    case 'act_on_page':
    case 'search_web':
      return <ReplayedResult tool={envelope.name} result={envelope.result} />;
    case 'search_database':
      return <FoundRows result={envelope.result} />;
    case 'calculate': {
      const { value, note } = envelope.result as Calculation;
      return (
        <div>
          <p class="figure">{value}</p>
          {note && <ResultNote note={note} />}
        </div>
      );
    }
    case 'read_page': {
      const { text, part, parts, note } = envelope.result as PageReading;
      return (
        <>
          <Answer text={text} after={seq} />
          {parts > 1 && (
            <p class="aside">
              {t('This is part {part} of {parts}. Ask about the page to have the rest read.', { part, parts })}
            </p>
          )}
          {note && <ResultNote note={note} />}
        </>
      );
    }
    default:
      return <pre class="exact">{JSON.stringify(envelope.result, null, 2)}</pre>;
  }
});

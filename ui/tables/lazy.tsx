// What the panel shows of tables is fetched when it is first needed.
import type { VNode } from 'preact';
import type { QueryResult as FirstRows } from '@/schema/tables/tables';
import { lazy } from '@/ui/lazy';
import { roomFor } from './query-room';

export const ImportCard = lazy(async () => (await import('./import-card')).ImportCard);

const Result = lazy(async () => (await import('./query-result')).QueryResult);

/** Holds the result's room while it loads, so that nothing below it moves under the pointer. */
export function QueryResult({ callId, result }: { callId: string; result: unknown }): VNode {
  return (
    <div style={{ '--room': `${roomFor(result as FirstRows)}px`, minHeight: 'var(--room)' }}>
      <Result callId={callId} />
    </div>
  );
}

export const SavedRows = lazy(async () => (await import('./saved-rows')).SavedRows);

export const AnswerTableTools = lazy(
  async () => (await import('./answer-table-tools')).AnswerTableTools,
  () => <div style={{ height: '32px' }} />,
);

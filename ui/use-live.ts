import { liveQuery } from 'dexie';
import { useEffect, useMemo, useState } from 'preact/hooks';

/**
 * The latest result of a query from `storage/queries`, or undefined until there is one for these `inputs`.
 * A query that fails throws while rendering, for the page's error boundary to show.
 */
export function useLive<Value>(query: () => Promise<Value>, inputs: unknown[] = []): Value | undefined {
  const source = useMemo(() => liveQuery(query), inputs);
  const [latest, setLatest] = useState<{ source: unknown; value?: Value; error?: unknown }>();

  useEffect(() => {
    const subscription = source.subscribe({
      next: (value) => setLatest({ source, value }),
      error: (error) => setLatest({ source, error }),
    });
    return () => subscription.unsubscribe();
  }, [source]);

  if (latest?.source !== source) return undefined;
  if (latest.error) throw latest.error;
  return latest.value;
}

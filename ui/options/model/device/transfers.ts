// Downloads and copies that are under way. They belong to the page, and so go on while another section is shown.
import { useEffect, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';

interface Transfer {
  pause?(): void;
  /** Why it ended early. */
  problem?: string;
}

const transfers = new Map<string, Transfer>();
const listeners = new Set<() => void>();

function note(name: string, transfer: Transfer): void {
  transfers.set(name, transfer);
  for (const listener of listeners) listener();
}

const problemOf = (error: unknown): string =>
  /quota/i.test(String(error)) ? t('The disk is full. Make room, then try again.') : errorText(error);

/** `name` is the file's. */
export async function transfer(name: string, work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
  if (transfers.get(name)?.pause) return;
  const paused = new AbortController();
  note(name, { pause: () => paused.abort() });
  const problem = await work(paused.signal).then(
    () => undefined,
    (error) => (paused.signal.aborted ? undefined : problemOf(error)),
  );
  // A request that is left over must not go on.
  paused.abort();
  note(name, { problem });
}

export function useTransfers(): ReadonlyMap<string, Transfer> {
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = (): void => redraw({});
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  return transfers;
}

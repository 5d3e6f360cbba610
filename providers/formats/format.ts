import type { Prepared } from '@/providers/history';
import type { Gathered, Reader } from '@/providers/stream/reply';
import type { Connection, Target } from '@/providers/target';

export interface Format {
  url(connection: Connection): string;
  /** The history comes last, so that a request's bytes start with those of the one before it. */
  body(request: Prepared, target: Target): object;
  reader(gathered: Gathered): Reader;
}

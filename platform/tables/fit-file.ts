import { inParserPage } from '@/platform/reading/parser-job';
import { FIT_CHANNEL, type FitJob, type ToFit } from '@/schema/tables/jobs';
import type { Addition } from '@/schema/tables/tables';

/** Away from the background, which a large file would hold up. */
export function fitInWorker(job: FitJob, signal: AbortSignal): Promise<Addition> {
  const message: ToFit = { type: 'fit', id: crypto.randomUUID(), job };
  return inParserPage(FIT_CHANNEL, message, signal, ({ addition }: { addition: Addition }) => addition);
}

import { t } from '@/lib/words';
import type { Path } from '@/schema/journal/path';
import { permitFor } from './calls/permit';
import type { Ports } from './run';

const UNDO_TIMEOUT_MS = 60_000;

/** The user's own click, so it asks nothing. It gets the reach that the call had, and no more. */
export async function undoCall({ store, builtInTools, browser }: Ports, path: Path, callId: string): Promise<void> {
  const kept = await store.kept(callId);
  if (kept?.undone) return;
  const started = path.filter((entry) => entry.type === 'started').findLast((entry) => entry.callId === callId);
  const tool = builtInTools.find(({ name }) => name === kept?.tool);
  if (!started || !tool?.undo || kept?.undo === undefined) throw new Error(t('There is nothing to undo.'));

  const { chatId, reach } = started;
  const signal = AbortSignal.timeout(UNDO_TIMEOUT_MS);
  await tool.undo(kept.undo, browser.bind(permitFor(store, tool.name, { chatId, callId, reach, signal })));
  await store.markUndone(callId);
}

import { t } from '@/lib/words';
import { bindingFor } from './calls/permit';
import type { Path } from './path';
import type { World } from './run';

const UNDO_TIMEOUT_MS = 60_000;

/** The user's own click, so it asks nothing. It gets the reach that the call had, and no more. */
export async function undoCall({ store, tools, browser }: World, path: Path, callId: string): Promise<void> {
  const kept = await store.kept(callId);
  if (kept?.undone) return;
  const started = path.filter((entry) => entry.type === 'started').findLast((entry) => entry.callId === callId);
  const tool = tools.find(({ name }) => name === kept?.tool);
  if (!started || !tool?.undo || kept?.undo === undefined) throw new Error(t('There is nothing to undo.'));

  const { chatId, reach } = started;
  const signal = AbortSignal.timeout(UNDO_TIMEOUT_MS);
  await tool.undo(kept.undo, browser.bind(bindingFor(store, tool.name, { chatId, callId, reach, signal })));
  await store.markUndone(callId);
}

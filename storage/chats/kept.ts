import type { Kept } from '@/schema/journal/chat';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';

export async function keep({ undo, ...kept }: Kept): Promise<void> {
  // What Undo puts back must be exact, so only the rest is masked.
  await db.kept.put({ ...(await withoutKeys(kept)), undo });
}

export async function markUndone(callId: string): Promise<void> {
  await db.kept.update(callId, { undo: undefined, undone: true });
}

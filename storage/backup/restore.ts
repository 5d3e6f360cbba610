import { t } from '@/lib/words';
import type { RestorePreview } from '@/schema/data/backup';
import { db } from '@/storage/database';
import { merge } from './merge';
import type { EndRun } from './merge-chats';
import { outlineOf } from './outline';
import { type IsBlocked, planRestore } from './plan';
import { type ChatPlan, planChats } from './plan-chats';
import { isSame } from './plan-choices';
import { BACKUP_TABLES } from './stored';

/** What a restore needs of the policy and the loop. */
export interface Runtime {
  isBlocked: IsBlocked;
  endRun: EndRun;
  /** Runs `action` while nothing appends to these chats, and has them read afresh afterwards. */
  holding(chatIds: string[], action: () => Promise<void>): Promise<void>;
}

/** Checks the whole file, and changes nothing. */
export async function previewBackup(file: Blob, isBlocked: IsBlocked): Promise<RestorePreview> {
  return (await planRestore(await outlineOf(file), isBlocked)).preview;
}

/** A copy gets an id that nothing has seen yet. */
const knownIds = (chats: ChatPlan[]): string[] => chats.flatMap(({ id, how }) => (how === 'copied' ? [] : id));

/** Adds exactly what the user has confirmed, or nothing. */
export async function restoreBackup(file: Blob, confirmed: unknown, runtime: Runtime): Promise<void> {
  const outline = await outlineOf(file);
  const held = knownIds(await planChats(outline.chats.values()));
  await runtime.holding(held, () =>
    db.transaction('rw', BACKUP_TABLES, async () => {
      const plan = await planRestore(outline, runtime.isBlocked);
      if (!isSame(plan.preview, confirmed) || !isSame(knownIds(plan.chats), held)) {
        throw new Error(
          t('Your data has changed since that list was made, so nothing was added. Choose the file again.'),
        );
      }
      await merge(file, plan, runtime.endRun);
    }),
  );
}

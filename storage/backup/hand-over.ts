// A message cannot carry a Blob, so the options page leaves the backup among the attached files for a moment.
import { t } from '@/lib/words';
import { db } from '@/storage/database';

const ID = 'backup to restore';

export async function handOver(blob: Blob): Promise<void> {
  await db.files.put({ id: ID, chatId: ID, name: ID, blob });
}

export async function withHandedOver<Result>(use: (file: Blob) => Promise<Result>): Promise<Result> {
  const file = await db.files.get(ID);
  if (!file) throw new Error(t('The backup did not arrive. Choose the file again.'));
  try {
    return await use(file.blob);
  } finally {
    await db.files.delete(ID);
  }
}

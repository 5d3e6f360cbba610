import { t } from '@/lib/words';
import { addPiece, alone, beginFile, deleteFile, markReady } from './files';

/** The engine reads no larger file. */
const MOST_BYTES = 2 ** 31 - 1;
const PIECE_BYTES = 16 * 2 ** 20;

/** Copies a file that the user has picked. Rejects with words for the user. */
export async function keepOwnFile(file: File, name: string, signal: AbortSignal): Promise<void> {
  const values = { name: file.name };
  if ((await file.slice(0, 4).text()) !== 'GGUF')
    throw new Error(t('“{name}” is not a GGUF file. Choose one that ends in .gguf.', values));
  if (file.size > MOST_BYTES || /-\d{5}-of-(?!00001)\d{5}\.gguf$/i.test(file.name))
    throw new Error(
      t('“{name}” is over 2 GB, or one of several parts. Choose a smaller one, or run it in a local server.', values),
    );

  await alone(name, signal, async () => {
    await beginFile({ name, bytes: file.size });
    try {
      for (let start = 0; start < file.size; start += PIECE_BYTES) {
        signal.throwIfAborted();
        // Its bytes, since a slice would only point at the user's file.
        await addPiece(name, new Blob([await file.slice(start, start + PIECE_BYTES).arrayBuffer()]));
      }
    } catch (error) {
      await deleteFile(name);
      throw error;
    }
    await markReady(name);
  });
}

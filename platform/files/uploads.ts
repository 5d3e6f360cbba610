import { Buffer } from 'buffer/index.js';
import { z } from 'zod';
import { askInstalled, type Frame } from '@/platform/acting/script';
import type { Upload } from '@/schema/files/files';
import { PIECE_BYTES } from '@/schema/files/page-script';
import type { Permit } from '@/schema/ports';
import type { FileShelf } from './shelf';

/** Takes an approved file to our script in the frame, where the page cannot yet see it. */
export async function carryTo(frame: Frame, { content }: Upload, permit: Permit, shelf: FileShelf): Promise<void> {
  const blob = await shelf.contentOf(content);
  for (let from = 0; from === 0 || from < blob.size; from += PIECE_BYTES) {
    permit.signal.throwIfAborted();
    const base64 = Buffer.from(await blob.slice(from, from + PIECE_BYTES).arrayBuffer()).toString('base64');
    await askInstalled(frame, { type: 'bytes', chatId: permit.chatId, base64, first: from === 0 }, z.boolean(), permit);
  }
  for (const source of permit.reach.sends?.from ?? []) permit.onSource(source);
}

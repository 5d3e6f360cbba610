import { BACKUP_FORMAT } from '@/schema/data/backup';
import type { AttachedFile } from '@/schema/journal/chat';
import { db } from '@/storage/database';
import { jsonWithout, readKeySpellings } from '@/storage/keys';
import { withoutForgotten } from '@/storage/memory/forgotten';
import { ownedRows } from '@/storage/owned';
import { entriesAfter } from '@/storage/queries';
import { type BackedUp, TABLES, VERSION } from '@/storage/registry';
import { type BackupLine, KINDS } from './parts';
import { BACKUP_TABLES, keyOf, lineOf } from './stored';

const PART_LENGTH = 1 << 20;

/** Lines that leave the heap as they come: the browser keeps large Blobs on disk. */
class Lines {
  private readonly parts: Blob[] = [];
  private pending = `${JSON.stringify({ format: BACKUP_FORMAT, version: VERSION })}\n`;
  private count = 0;

  constructor(readonly keys: string[]) {}

  add(kind: BackupLine['kind'], rows: unknown[]): void {
    for (const row of rows) {
      this.pending += `{"kind":"${kind}","row":${jsonWithout(kind === 'bytes' ? [] : this.keys, row)}}\n`;
      this.count++;
      if (this.pending.length < PART_LENGTH) continue;
      this.parts.push(new Blob([this.pending]));
      this.pending = '';
    }
  }

  end(): Blob {
    this.add('end', [this.count]);
    return new Blob([...this.parts, this.pending]);
  }
}

/** One transaction, so that the parts agree. Reading a file would end it, so files come back as handles. */
function snapshot(): Promise<{ lines: Lines; files: AttachedFile[] }> {
  return db.transaction('r', BACKUP_TABLES, async () => {
    const [keys, memories] = await Promise.all([readKeySpellings(), db.memories.toArray()]);
    const lines = new Lines(keys);
    const files: AttachedFile[] = [];

    function addOwned(kind: BackedUp, ownerId: string): Promise<unknown> {
      // Whether or not the sweep after a deletion has come this far.
      if (kind === 'entries')
        return entriesAfter(ownerId, 0).then((entries) => lines.add(kind, withoutForgotten(entries, memories, keys)));
      return ownedRows(kind, ownerId).each((row) =>
        kind === 'files' ? files.push(row) : lines.add(kind, [lineOf(kind, row)]),
      );
    }

    for (const kind of KINDS.filter((each) => !TABLES[each].owner)) {
      const owned = KINDS.filter((each) => TABLES[each].owner === kind);
      for (const row of await db.table(kind).toArray()) {
        lines.add(kind, [lineOf(kind, row)]);
        if (owned.length > 0) await Promise.all(owned.map((each) => addOwned(each, String(keyOf(kind, row)))));
      }
    }
    return { lines, files };
  });
}

/** One character for each byte. `Buffer`'s latin1 takes ten times as long. */
function binaryText(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  }
  return text;
}

async function addFile(lines: Lines, { blob, ...file }: AttachedFile): Promise<void> {
  lines.add('files', [{ ...file, type: blob.type, size: blob.size }]);
  // Each piece is read with a margin, for a key that straddles two. The mask is as long, so that a PDF stays whole.
  const margin = lines.keys[0]?.length ?? 0;
  for (let at = 0; at < blob.size; at += PART_LENGTH) {
    const from = Math.max(0, at - margin);
    const read = binaryText(new Uint8Array(await blob.slice(from, at + PART_LENGTH + margin).arrayBuffer()));
    const masked = lines.keys.reduce((text, key) => text.replaceAll(key, '*'.repeat(key.length)), read);
    lines.add('bytes', [btoa(masked.slice(at - from, at - from + PART_LENGTH))]);
  }
}

/** Everything but the keys, as gzipped JSON lines. */
export async function makeBackup(): Promise<Blob> {
  const { lines, files } = await snapshot();
  for (const file of files) await addFile(lines, file);
  const gzipped = lines.end().stream().pipeThrough(new CompressionStream('gzip'));
  return new Response(gzipped, { headers: { 'content-type': 'application/gzip' } }).blob();
}

import { BACKUP_FORMAT, BACKUP_VERSION, type BackupLine } from '@/schema/backup';
import type { AttachedFile } from '@/schema/chat';
import { db } from '@/storage/database';
import { jsonWithout, keySpellings } from '@/storage/keys';
import { entriesAfter } from '@/storage/queries';
import { chunksOf } from '@/storage/table-queries';
import { backedUpTables, PLAIN_KINDS } from './stored';

const PART_LENGTH = 1 << 20;

/** Lines that leave the heap as they come: the browser keeps large Blobs on disk. */
class Lines {
  private readonly parts: Blob[] = [];
  private pending = `${JSON.stringify({ format: BACKUP_FORMAT, version: BACKUP_VERSION })}\n`;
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

/** Some services take their key in the address. */
function withoutToken(address: string): string {
  const url = new URL(address);
  const secret = [...url.searchParams.keys()].filter((name) => /key|token|secret|auth|pass|^(?:code|sig)$/i.test(name));
  for (const name of secret) url.searchParams.delete(name);
  return secret.length > 0 ? url.href : address;
}

/** Hosted MCP servers often have it as a long segment: `/s/<key>/mcp`. */
function withoutKeyInPath(address: string): string {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/(?<=\/)(?=[^/]*\d)[^/]{20,}/g, 'KEY');
  return url.href;
}

async function plainRows(kind: (typeof PLAIN_KINDS)[number]): Promise<unknown[]> {
  if (kind === 'mcpServers')
    return (await db.mcpServers.toArray()).map(({ id, name, url }) => ({
      id,
      name,
      url: withoutKeyInPath(withoutToken(url)),
    }));
  if (kind !== 'remoteAgents') return db[kind].toArray();
  const agents = await db.remoteAgents.toArray();
  return agents.map((agent) => ({ ...agent, url: withoutToken(agent.url), cardUrl: withoutToken(agent.cardUrl) }));
}

/** One transaction, so that the parts agree. Reading a file would end it, so files come back as handles. */
function snapshot(): Promise<{ lines: Lines; files: AttachedFile[] }> {
  return db.transaction('r', backedUpTables(), async () => {
    const lines = new Lines(await keySpellings());
    for (const kind of PLAIN_KINDS) lines.add(kind, await plainRows(kind));
    const files: AttachedFile[] = [];
    for (const chat of await db.chats.toArray()) {
      const owned = { chatId: chat.id };
      lines.add('chats', [chat]);
      await Promise.all([
        entriesAfter(chat.id, 0).then((entries) => lines.add('entries', entries)),
        db.queue.where(owned).each(({ id, ...message }) => lines.add('queue', [message])),
        db.chatGrants.where(owned).each((grant) => lines.add('chatGrants', [grant])),
        db.documents.where(owned).each((document) => lines.add('documents', [document])),
        // What Undo holds fits only the tabs and tables of that moment.
        db.kept.where(owned).each(({ undo, ...kept }) => lines.add('kept', [kept])),
        db.files.where(owned).each((file) => files.push(file)),
      ]);
    }
    for (const table of await db.userTables.toArray()) {
      lines.add('userTables', [table]);
      await chunksOf(table.id).each((chunk) => lines.add('tableChunks', [chunk]));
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

import { parseJson } from '@/lib/json';
import { t } from '@/lib/words';
import { BackupHeader } from '@/schema/data/backup';
import { VERSION } from '@/storage/registry';
import { upgradeEntry } from '@/storage/upgrades';
import { type BackupLine, isBackupLine } from './parts';

const foreign = (): Error =>
  new Error(
    t(
      'This file is not a Sidehand backup, so nothing was changed. Choose one whose name starts with “sidehand-backup”.',
    ),
  );
const cutShort = (): Error =>
  new Error(t('This backup is cut short, so nothing was changed. Copy or download the whole file again.'));
/** `where` is for a bug report, and stays in English. */
const damaged = (where: string): Error =>
  new Error(
    t('This backup is damaged ({where}), so nothing was changed. Try another copy of it, or make a new one.', {
      where,
    }),
  );

export function need(holds: unknown, what: string): asserts holds {
  if (!holds) throw damaged(what);
}

const LONGEST_HEADER = 1000;
/** Twice the largest document that Sidehand reads. */
const LONGEST_LINE = 200 * 2 ** 20;
/** Gzip packs up to a thousand times, and all that one piece holds is unpacked at once. */
const PIECE_BYTES = 64 * 1024;
const BATCH_LENGTH = 1 << 20;

async function* chunksIn<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function* unpacked(file: Blob): AsyncGenerator<Uint8Array> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  // Some systems unpack what is downloaded.
  if (first !== 0x1f || second !== 0x8b) return yield* chunksIn(file.stream());

  const { writable, readable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  let tookAll = false;
  async function feed(): Promise<void> {
    for (let at = 0; at < file.size; at += PIECE_BYTES) {
      await writer.write(new Uint8Array(await file.slice(at, at + PIECE_BYTES).arrayBuffer()));
    }
    tookAll = true;
    await writer.close();
  }
  const fed = feed().catch((error: unknown) => writer.abort(error).catch(() => {}));
  try {
    yield* chunksIn(readable);
  } catch {
    await fed;
    throw tookAll ? cutShort() : damaged('it cannot be unpacked');
  }
}

function versionIn(text: string): number {
  const version = BackupHeader.safeParse(parseJson(text)).data?.version;
  if (!version) throw foreign();
  if (version > VERSION)
    throw new Error(
      t('This backup is from a newer version of Sidehand, so nothing was changed. Update Sidehand, then try again.'),
    );
  return version;
}

function lineOfVersion2(text: string): unknown {
  try {
    const line = JSON.parse(text);
    if (line.kind === 'entries') upgradeEntry(line.row);
    return line;
  } catch {
    // It has yet to be checked, and is reported as damaged.
    return undefined;
  }
}

/** Every line of a backup, checked against its schema, in batches of about a megabyte. */
export async function* readBackup(file: Blob): AsyncGenerator<BackupLine[]> {
  const decoder = new TextDecoder();
  let [rest, number, version, ended] = ['', 0, 0, false];
  let batch: BackupLine[] = [];
  let batchLength = 0;

  function take(text: string): void {
    if (++number === 1) version = versionIn(text);
    if (number === 1 || (ended && !text.trim())) return;
    // Kept as it was written: zod would drop fields that it does not know, and reorder the rest.
    const line = version === 2 ? lineOfVersion2(text) : parseJson(text);
    if (!isBackupLine(line) || ended) throw damaged(`line ${number}`);
    if (line.kind === 'end' && line.row !== number - 2) throw damaged('lines are missing');
    ended = line.kind === 'end';
    batch.push(line);
    batchLength += text.length;
  }

  for await (const bytes of unpacked(file)) {
    const lines = decoder.decode(bytes, { stream: true }).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    lines.forEach(take);
    if (number === 0 && rest.length > LONGEST_HEADER) throw foreign();
    if (rest.length > LONGEST_LINE) throw damaged(`line ${number + 1}`);
    if (batchLength < BATCH_LENGTH) continue;
    yield batch;
    [batch, batchLength] = [[], 0];
  }
  if (number === 0 || parseJson(rest)) take(rest);
  if (!ended) throw cutShort();
  yield batch;
}

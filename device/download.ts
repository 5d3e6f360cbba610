import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { t } from '@/lib/words';
import type { Offered } from './catalogue';
import { addPiece, alone, beginFile, contentOf, deleteFile, markReady, modelFile } from './files';

const HUB = 'https://huggingface.co';
/** The most that is lost when a download breaks off. */
const PIECE_BYTES = 4 * 2 ** 20;
/** The user has agreed to the size on the button, give or take its rounding. */
const SIZE_LEEWAY = 1.02;

const Tree = z.array(z.object({ path: z.string(), lfs: z.object({ oid: z.string(), size: z.number() }).optional() }));

const BROKEN_OFF = t('The download broke off. Check that you are online, then resume it: what has arrived is kept.');

/** The hub allows any origin, so this needs no host permission. */
async function fromHub(path: string, signal: AbortSignal, headers?: HeadersInit): Promise<Response> {
  const response = await fetch(`${HUB}/${path}`, { signal, headers, credentials: 'omit', cache: 'no-store' }).catch(
    () => {
      signal.throwIfAborted();
      throw new Error(
        t('Hugging Face cannot be reached. Check that you are online, or choose a GGUF file of your own.'),
      );
    },
  );
  if (response.ok) return response;
  throw new Error(
    t('Hugging Face answered {status}. Try again later, or choose a GGUF file of your own.', {
      status: response.status,
    }),
  );
}

async function listed(
  { name, repository, revision, bytes }: Offered,
  signal: AbortSignal,
): Promise<{ bytes: number; sha256: string }> {
  const response = await fromHub(`api/models/${repository}/tree/${revision}`, signal);
  const tree = Tree.safeParse(await response.json().catch(() => undefined)).data;
  const file = tree?.find(({ path }) => path === `${name}.gguf`)?.lfs;
  if (file && file.size <= bytes * SIZE_LEEWAY) return { bytes: file.size, sha256: file.oid };
  throw new Error(t('Hugging Face does not list the file that Sidehand expects. Choose a GGUF file of your own.'));
}

/** Stores what comes until the connection ends, in whatever way, or `room` is used up. */
async function store(name: string, response: Response, room: number): Promise<void> {
  const reader = response.body?.getReader();
  let chunks: Uint8Array<ArrayBuffer>[] = [];
  let [held, left] = [0, room];
  while (reader) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value) chunks.push(value.subarray(0, left));
    held += value?.length ?? 0;
    left -= value?.length ?? 0;
    const isOver = !value || left <= 0;
    if (held < PIECE_BYTES && !isOver) continue;
    if (held > 0) await addPiece(name, new Blob(chunks));
    if (isOver) return reader.cancel().catch(() => undefined);
    [chunks, held] = [[], 0];
  }
}

async function hashOf(content: Blob, signal: AbortSignal): Promise<string> {
  const hash = sha256.create();
  for (let start = 0; start < content.size; start += PIECE_BYTES) {
    signal.throwIfAborted();
    hash.update(new Uint8Array(await content.slice(start, start + PIECE_BYTES).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

/** Goes on from what is stored, and again by itself while each attempt gets further. Rejects with words for the user. */
export function download(offered: Offered, signal: AbortSignal): Promise<void> {
  const { name, repository, revision } = offered;
  const storedBytes = async (): Promise<number> => (await modelFile(name))?.stored ?? 0;
  return alone(name, signal, async () => {
    if ((await modelFile(name))?.ready) return;
    const file = { name, ...(await listed(offered, signal)) };
    if ((await modelFile(name))?.sha256 !== file.sha256) await beginFile(file);

    for (let stored = await storedBytes(); stored < file.bytes; ) {
      const range = stored > 0 ? { range: `bytes=${stored}-` } : undefined;
      const response = await fromHub(`${repository}/resolve/${revision}/${name}.gguf`, signal, range);
      const isRest = response.status === 206;
      if (!isRest) await beginFile(file);
      await store(name, response, file.bytes - (isRest ? stored : 0));
      signal.throwIfAborted();
      const before = stored;
      stored = await storedBytes();
      if (stored <= before) throw new Error(BROKEN_OFF);
    }

    if ((await hashOf(await contentOf(name), signal)) === file.sha256) return markReady(name);
    await deleteFile(name);
    throw new Error(t('The file arrived damaged: its hash is wrong. It has been deleted, so download it again.'));
  });
}

// Models' files, in a database of their own: no backup, sweep or migration of the user's data touches them.
import { Dexie, type Table } from 'dexie';
import { t } from '@/lib/words';

export interface ModelFile {
  name: string;
  bytes: number;
  /** How many have arrived. */
  stored: number;
  /** What a download must come to. */
  sha256?: string;
  /** It is whole, and has been checked. */
  ready: boolean;
}

interface Piece {
  name: string;
  start: number;
  blob: Blob;
}

const db = new Dexie('sidehand-models') as Dexie & {
  files: Table<ModelFile, string>;
  pieces: Table<Piece, [name: string, start: number]>;
};
db.version(1).stores({ files: 'name', pieces: '[name+start], name' });

const writing = <Result>(work: () => Promise<Result>): Promise<Result> =>
  db.transaction('rw', db.files, db.pieces, work);

export const modelFiles = (): Promise<ModelFile[]> => db.files.toArray();

export const modelFile = (name: string): Promise<ModelFile | undefined> => db.files.get(name);

export const deleteFile = (name: string): Promise<void> =>
  writing(async () => {
    await db.pieces.where({ name }).delete();
    await db.files.delete(name);
  });

/** An empty file, in the place of any with this name. */
export const beginFile = (file: Pick<ModelFile, 'name' | 'bytes' | 'sha256'>): Promise<void> =>
  writing(async () => {
    await deleteFile(file.name);
    await db.files.add({ ...file, stored: 0, ready: false });
  });

export const addPiece = (name: string, blob: Blob): Promise<void> =>
  writing(async () => {
    const file = await db.files.get(name);
    if (!file) throw new Error(t('The file was deleted before it was whole.'));
    await db.pieces.add({ name, start: file.stored, blob });
    await db.files.update(name, { stored: file.stored + blob.size });
  });

export const markReady = async (name: string): Promise<void> => void (await db.files.update(name, { ready: true }));

/** It stays on the disk until it is read. */
export async function contentOf(name: string): Promise<Blob> {
  const pieces = await db.pieces.where({ name }).sortBy('start');
  return new Blob(pieces.map(({ blob }) => blob));
}

/** Two settings pages may be open, and only one may write a file. */
export const alone = <Result>(name: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> =>
  navigator.locks.request(`model file ${name}`, { signal }, work);

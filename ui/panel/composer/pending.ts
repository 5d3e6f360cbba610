// Attachments that have not been sent.

import { t } from '@/lib/words';
import type { Host } from '@/schema/host';
import type { Attachment } from '@/schema/journal/entries';
import { shortId } from '@/schema/names';
import type { Tab } from '@/schema/policy';
import { storeFile } from '@/storage/queries';
import { labelOf } from '@/ui/panel/chip';
import { TableImport } from '@/ui/tables/table-import';
import { scaledImage } from './files';

export interface Pending {
  key: string;
  kind: Attachment['kind'];
  label: string;
  tab?: Tab;
  /** The chat gets a file only when it is sent. Until then it is the draft's, under `key`. */
  file?: File;
  /** A table is stored at once instead, and stays when its card is closed. */
  job?: TableImport;
  /** What the stored draft holds of it for now. */
  kept(): Attachment[];
  finish(chatId: string): Promise<Attachment[]>;
}

export function pendingAttachment(attachment: Attachment): Pending {
  const tab = attachment.kind === 'tab' ? attachment.tab : undefined;
  return {
    key: tab ? `tab ${tab.id}` : shortId(),
    kind: attachment.kind,
    label: labelOf(attachment),
    tab,
    kept: () => [attachment],
    finish: async () => [attachment],
  };
}

async function stored(file: File, chatId: string): Promise<{ id: string; name: string }> {
  const [id, { name }] = [shortId(), file];
  await storeFile({ id, chatId, name, blob: file }).catch(() => {
    throw new Error(
      t('“{name}” could not be stored. Check that it has not moved and that the disk has room.', { name }),
    );
  });
  return { id, name };
}

export function pendingDocument(file: File, key: string): Pending {
  const { name } = file;
  const finish = async (chatId: string): Promise<Attachment[]> => [{ kind: 'file', ...(await stored(file, chatId)) }];
  return { key, kind: 'file', label: name, file, kept: () => [{ kind: 'file', id: key, name }], finish };
}

export function pendingImage(
  name: string,
  image: Promise<Blob>,
  site?: string,
): Pending & { scaled: Promise<unknown> } {
  let done: Attachment[] = [];
  const scaled = image.then(async (blob) => {
    const attachment = { kind: 'image', name, dataUrl: await scaledImage(blob, name), site } as const;
    done = [attachment];
    return { attachment, blob };
  });
  async function finish(chatId: string): Promise<Attachment[]> {
    const { attachment, blob } = await scaled;
    return [{ ...attachment, ...(blob instanceof File && { original: await stored(blob, chatId) }) }];
  }
  return { key: shortId(), kind: 'image', label: name, scaled, kept: () => done, finish };
}

export function pendingTable(host: Host, file: File, key: string): Pending & { job: TableImport } {
  const job = new TableImport(host, file, { id: key });
  const asDocument = pendingDocument(file, key);
  function kept(): Attachment[] {
    if ('imported' in job.state) return job.state.imported.map(({ name }) => ({ kind: 'table', name }));
    return job.busy || 'notTable' in job.state ? asDocument.kept() : [];
  }
  async function finish(chatId: string): Promise<Attachment[]> {
    const ending = await job.ended;
    if ('imported' in ending) {
      const original = await stored(file, chatId);
      return ending.imported.map(({ name }) => ({ kind: 'table', name, original }));
    }
    if ('notTable' in ending) return asDocument.finish(chatId);
    throw new Error(
      'refusal' in ending ? ending.refusal : t('The import was cancelled, so your message was not sent.'),
    );
  }
  return { ...asDocument, kind: 'table', job, kept, finish };
}

/** What is left of an attachment once its import has ended: a document if it was no table, nothing if it failed. */
export function afterImport(each: Pending): Pending[] {
  if (!each.job || each.job.busy || 'imported' in each.job.state) return [each];
  return 'notTable' in each.job.state ? [pendingDocument(each.job.file, each.key)] : [];
}

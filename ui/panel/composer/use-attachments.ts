import { useEffect, useState } from 'preact/hooks';
import type { Attachment } from '@/schema/entries';
import { shortId } from '@/schema/names';
import type { Tab } from '@/schema/policy';
import { storeFile } from '@/storage/queries';
import { labelOf } from '@/ui/panel/chip';
import { useActions } from '@/ui/panel/context';
import { TableImport } from '@/ui/tables/table-import';
import { kindOfFile, scaledImage } from './files';

/** An attachment that has not been sent. A file is stored only then, so removing its chip leaves nothing behind. */
export interface Pending {
  key: string;
  kind: Attachment['kind'];
  label: string;
  tab?: Tab;
  /** A table is stored at once instead, and stays when its card is closed. */
  job?: TableImport;
  finish(chatId: string): Promise<Attachment | Attachment[]>;
}

interface Attachments {
  pending: Pending[];
  /** Takes back what was not sent after all, but for imports that came to nothing. */
  restore(unsent: Pending[]): void;
  remove(...gone: Pending[]): void;
  addTab(tab: Tab): void;
  addFiles(files: Iterable<File>): void;
  addScreenshot(site: string | undefined): void;
}

function ready(attachment: Attachment, key = shortId()): Pending {
  return { key, kind: attachment.kind, label: labelOf(attachment), finish: async () => attachment };
}

function storedOnSend(file: File): Pending {
  const finish = async (chatId: string): Promise<Attachment> => {
    const id = shortId();
    await storeFile({ id, chatId, name: file.name, blob: file }).catch(() => {
      throw new Error(`“${file.name}” could not be stored. Check that it has not moved and that the disk has room.`);
    });
    return { kind: 'file', id, name: file.name };
  };
  return { key: shortId(), kind: 'file', label: file.name, finish };
}

function imported(job: TableImport, asDocument: Pending): Pending {
  async function finish(chatId: string): Promise<Attachment | Attachment[]> {
    const ending = await job.ended;
    if ('imported' in ending) return ending.imported.map(({ table }) => ({ kind: 'table', name: table.name }));
    if ('notTable' in ending) return asDocument.finish(chatId);
    throw new Error('refusal' in ending ? ending.refusal : 'The import was cancelled, so your message was not sent.');
  }
  return { ...asDocument, kind: 'table', job, finish };
}

export function useAttachments(): Attachments {
  const { host, report, compose } = useActions();
  const [pending, setPending] = useState<Pending[]>([]);
  const without = (all: Pending[], some: Pending[]): Pending[] => all.filter((a) => !some.some((b) => a.key === b.key));
  const add = (...more: Pending[]): void => setPending((all) => [...without(all, more), ...more]);
  const remove = (...gone: Pending[]): void => setPending((all) => without(all, gone));

  function addImage(name: string, image: Promise<Blob>, site?: string): void {
    const scaled = image.then((blob) => scaledImage(blob, name));
    const finish = async (): Promise<Attachment> => ({ kind: 'image', name, dataUrl: await scaled, site });
    const chip: Pending = { key: shortId(), kind: 'image', label: name, finish };
    add(chip);
    scaled.catch((error) => {
      remove(chip);
      report(error);
    });
  }

  function addTable(file: File): void {
    const job = new TableImport(host, file);
    const asDocument = storedOnSend(file);
    add(imported(job, asDocument));
    void job.ended.then((ending) => {
      if ('notTable' in ending) setPending((all) => all.map((each) => (each.job === job ? asDocument : each)));
      if (!('refusal' in ending)) return;
      remove(asDocument);
      report(ending.refusal);
    });
  }

  function addFiles(files: Iterable<File>): void {
    const refusals: string[] = [];
    for (const file of files) {
      try {
        const kind = kindOfFile(file);
        if (kind === 'image') addImage(file.name, Promise.resolve(file));
        else if (kind === 'table') addTable(file);
        else add(storedOnSend(file));
      } catch (error) {
        refusals.push((error as Error).message);
      }
    }
    report(refusals.join('\n') || undefined);
  }

  function addScreenshot(site: string | undefined): void {
    report(undefined);
    const image = host.screenshot().then(async (dataUrl) => (await fetch(dataUrl)).blob());
    addImage('Screenshot', image, site);
  }

  useEffect(
    () =>
      host.onSelection((selection) => {
        add(ready(selection));
        compose();
      }),
    [host],
  );

  const addTab = (tab: Tab): void => add({ ...ready({ kind: 'tab', tab }, `tab ${tab.id}`), tab });
  const restore = (unsent: Pending[]): void =>
    add(
      ...unsent.flatMap((each) => {
        if (!each.job || each.job.busy || 'imported' in each.job.state) return each;
        return 'notTable' in each.job.state ? storedOnSend(each.job.file) : [];
      }),
    );
  return { pending, restore, remove, addTab, addFiles, addScreenshot };
}

import { Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RestorePreview } from '@/schema/backup';
import { handOver } from '@/storage/backup-queries';
import { savedModels } from '@/storage/queries';
import { messageOf, usePage, useTools } from '@/ui/options/context';
import { Caption, type Note, Status } from '@/ui/options/layout';
import { additionsOf, keptOf, type Part } from './preview-words';

interface Offer {
  file: File;
  preview: RestorePreview;
  parts: Part[];
}

const UNREADABLE = 'The file could not be read. Check that it has not moved and that the disk has room.';
const STILL_NEEDED = 'Keys are not in a backup: enter them under Set-up and Tools.';

export function Restore(): VNode | null {
  const { host } = usePage();
  const tools = useTools();
  const [note, setNote] = useState<Note>();
  const [offer, setOffer] = useState<Offer>();
  if (!tools) return null;

  async function withFile(file: File, doing: string, step: () => Promise<Note | undefined>): Promise<void> {
    setOffer(undefined);
    setNote({ tone: 'busy', text: doing });
    try {
      await handOver(file).catch(() => Promise.reject(new Error(UNREADABLE)));
      setNote(await step());
    } catch (error) {
      setNote({ tone: 'bad', text: messageOf(error) });
    }
  }

  const check = (file: File): Promise<void> =>
    withFile(file, `Checking ${file.name}…`, async () => {
      const preview = await host.command({ type: 'preview-backup' });
      const parts = additionsOf(preview, tools, await savedModels());
      if (parts.length === 0) return { tone: 'good', text: `This backup has nothing to add. ${keptOf(preview)}` };
      setOffer({ file, preview, parts });
      return undefined;
    });

  const restore = ({ file, preview }: Offer): Promise<void> =>
    withFile(file, 'Restoring…', async () => {
      await host.command({ type: 'restore-backup', confirmed: preview });
      const needsKeys = preview.models.length > 0 || preview.settings.search;
      return { tone: 'good', text: `Restored. ${needsKeys ? STILL_NEEDED : ''}` };
    });

  return (
    <div class="card backup">
      <div class="row">
        <Caption title="Add a backup to what is here" detail="You see what it would add first. Nothing is deleted." />
        <label class="file-button">
          <Upload aria-hidden />
          Choose backup
          <input
            type="file"
            disabled={note?.tone === 'busy'}
            onChange={({ currentTarget: input }) => {
              const [file] = input.files ?? [];
              // Or choosing the same file again would do nothing.
              input.value = '';
              if (file) void check(file);
            }}
          />
        </label>
      </div>
      <Status note={note ?? (offer && { tone: 'plain', text: `${offer.file.name} would add the following.` })} />
      {offer?.parts.map(({ title, items }) => (
        <div key={title} class="row additions">
          <h3>{title}</h3>
          <ul>
            {items.map(([item, detail], index) => (
              <li key={index}>
                <Caption title={<bdi>{item}</bdi>} detail={detail} />
              </li>
            ))}
          </ul>
        </div>
      ))}
      {offer && (
        <div class="row buttons">
          <Caption title="Restore only a file that you trust." detail={keptOf(offer.preview)} />
          <button type="button" class="primary" onClick={() => restore(offer)}>
            Restore
          </button>
          <button type="button" onClick={() => setOffer(undefined)}>
            Cancel
          </button>
        </div>
      )}
    </div>
  );
}

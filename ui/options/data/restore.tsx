import { Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Additions, RestorePreview } from '@/schema/data/backup';
import { handOver } from '@/storage/backup/queries';
import { savedModels } from '@/storage/queries';
import { FileButton } from '@/ui/options/file-button';
import { Caption, type Note, Status } from '@/ui/options/layout';
import { useNote } from '@/ui/options/use-note';
import { usePage, useTools } from '@/ui/options/use-page';
import { additionsOf, keptOf } from './preview-words';

interface Offer {
  file: File;
  preview: RestorePreview;
  parts: Additions[];
}

const UNREADABLE = t('The file could not be read. Check that it has not moved and that the disk has room.');

function stillNeeded({ models, settings, lists }: RestorePreview): string[] {
  return [
    ...(models.length > 0 || settings.search
      ? [t('Keys are not in a backup: enter them under Set-up and Tools.')]
      : []),
    ...new Set(lists.flatMap(({ afterwards }) => afterwards ?? [])),
  ];
}

export function Restore(): VNode | null {
  const { host } = usePage();
  const tools = useTools();
  const [note, attempt] = useNote();
  const [offer, setOffer] = useState<Offer>();
  if (!tools) return null;

  async function withFile(file: File, doing: string, step: () => Promise<Note | undefined>): Promise<void> {
    setOffer(undefined);
    await attempt(doing, () => handOver(file).then(step, () => Promise.reject(new Error(UNREADABLE))));
  }

  const check = (file: File): Promise<void> =>
    withFile(file, t('Checking {name}…', { name: file.name }), async () => {
      const preview = await host.command({ type: 'preview-backup' });
      const parts = additionsOf(preview, tools, await savedModels());
      if (parts.length === 0)
        return { tone: 'good', text: `${t('This backup has nothing to add.')} ${keptOf(preview)}` };
      setOffer({ file, preview, parts });
      return undefined;
    });

  const restore = ({ file, preview }: Offer): Promise<void> =>
    withFile(file, t('Restoring…'), async () => {
      await host.command({ type: 'restore-backup', confirmed: preview });
      return { tone: 'good', text: [t('Restored.'), ...stillNeeded(preview)].join(' ') };
    });

  return (
    <div class="card backup">
      <div class="row">
        <Caption
          title={t('Add a backup to what is here')}
          detail={t('You see what it would add first. Nothing is deleted.')}
        />
        <FileButton label={t('Choose backup')} disabled={note?.tone === 'busy'} onFile={check}>
          <Upload aria-hidden />
        </FileButton>
      </div>
      <Status
        note={
          note ?? (offer && { tone: 'plain', text: t('{name} would add the following.', { name: offer.file.name }) })
        }
      />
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
          <Caption title={t('Restore only a file that you trust.')} detail={keptOf(offer.preview)} />
          <button type="button" class="primary" onClick={() => restore(offer)}>
            {t('Restore')}
          </button>
          <button type="button" onClick={() => setOffer(undefined)}>
            {t('Cancel')}
          </button>
        </div>
      )}
    </div>
  );
}

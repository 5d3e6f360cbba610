import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { makeBackup } from '@/storage/backup/queries';
import { download } from '@/ui/download';
import { Caption, Group, type Note, Status } from '@/ui/options/layout';
import { Restore } from './restore';
import './data.css';

export function DataSection(): VNode {
  const [note, setNote] = useState<Note>();

  async function backUp(): Promise<void> {
    setNote({ tone: 'busy', text: t('Making the backup…') });
    try {
      // Swedish dates are ISO 8601.
      const name = `sidehand-backup-${new Date().toLocaleDateString('sv')}.jsonl.gz`;
      download(await makeBackup(), name);
      setNote({ tone: 'good', text: t('Look for {name} in your downloads.', { name }) });
    } catch (error) {
      const text = t('The backup could not be made ({error}). Check that the disk has room, then try again.', {
        error: errorText(error),
      });
      setNote({ tone: 'bad', text });
    }
  }

  return (
    <>
      <Group title={t('Back up')} about={t('Your data is stored only in this browser. Removing Sidehand deletes it.')}>
        <div class="card backup">
          <div class="row">
            <Caption
              title={t('Chats, memories, tables, recipes, connections, settings and permissions')}
              detail={t('One file, without your keys and tokens. It is not encrypted, so keep it private.')}
            />
            <button type="button" class="primary" disabled={note?.tone === 'busy'} onClick={backUp}>
              <Download />
              {t('Download backup')}
            </button>
          </div>
          <Status note={note} />
        </div>
      </Group>
      <Group title={t('Restore')}>
        <Restore />
      </Group>
    </>
  );
}

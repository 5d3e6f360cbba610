import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { makeBackup } from '@/storage/backup-queries';
import { download } from '@/ui/download';
import { messageOf } from '@/ui/options/context';
import { Caption, Group, type Note, Status } from '@/ui/options/layout';
import { Restore } from './restore';
import './data.css';

export function DataSection(): VNode {
  const [note, setNote] = useState<Note>();

  async function backUp(): Promise<void> {
    setNote({ tone: 'busy', text: 'Making the backup…' });
    try {
      // Swedish dates are ISO 8601.
      const name = `sidehand-backup-${new Date().toLocaleDateString('sv')}.jsonl.gz`;
      download(await makeBackup(), name);
      setNote({ tone: 'good', text: `Look for ${name} in your downloads.` });
    } catch (error) {
      const text = `The backup could not be made (${messageOf(error)}). Check that the disk has room, then try again.`;
      setNote({ tone: 'bad', text });
    }
  }

  return (
    <>
      <Group title="Back up" about="Your data is stored only in this browser. Removing Sidehand deletes it.">
        <div class="card backup">
          <div class="row">
            <Caption
              title="Chats, memories, tables, settings and permissions"
              detail="One file, without your keys. It is not encrypted, so keep it private."
            />
            <button type="button" class="primary" disabled={note?.tone === 'busy'} onClick={backUp}>
              <Download />
              Download backup
            </button>
          </div>
          <Status note={note} />
        </div>
      </Group>
      <Group title="Restore">
        <Restore />
      </Group>
    </>
  );
}

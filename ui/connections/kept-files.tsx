// The pictures, sounds and files in a connected tool's result, which the model is only told of.
import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { McpFile } from '@/schema/connections/mcp';
import { keptFiles } from '@/storage/connections/mcp-queries';
import { download } from '@/ui/download';
import { reveal } from '@/ui/panel/derive/reveal';
import { useLive } from '@/ui/use-live';
import './kept-files.css';
import { Buffer } from 'buffer/index.js';

/** Not SVG, which can hold scripts and links once it is opened by itself. */
const PICTURE = /^image\/(?:png|jpeg|gif|webp|avif)$/;

const bytesOf = ({ data }: McpFile): Blob =>
  new Blob([Buffer.from(data, 'base64')], { type: 'application/octet-stream' });

export function KeptFiles({ callId }: { callId: string }): VNode {
  const files = useLive(() => keptFiles(callId), [callId]) ?? [];
  return (
    <div class="kept-files">
      {files.map((file, index) => (
        <div key={index}>
          {PICTURE.test(file.mimeType) && (
            <img src={`data:${file.mimeType};base64,${file.data}`} alt={t('A picture from the server')} />
          )}
          <button type="button" class="quiet" onClick={() => download(bytesOf(file), file.name)}>
            <Download aria-hidden />
            {t('Download {name}', { name: reveal(file.name) })}
          </button>
        </div>
      ))}
    </div>
  );
}

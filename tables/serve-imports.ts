import { t } from '@/lib/words';
import type { FromImport, ImportJob, ToImports } from '@/schema/tables/jobs';

/** A panel that has not sent its file by then has been closed. */
const FILE_MS = 20_000;

/** Runs each import in a worker of its own. Ending that is all it takes to cancel. */
export function serveImports(channel: BroadcastChannel, startWorker: () => Worker): void {
  const running = new Map<string, (news: FromImport) => void>();

  function begin(id: string): void {
    const replies = new BroadcastChannel(id);
    const patience = setTimeout(() => tell({ cancelled: true }), FILE_MS);
    let worker: Worker | undefined;
    function tell(news: FromImport): void {
      if (worker && 'wantsFile' in news) return;
      replies.postMessage(news);
      if ('share' in news || 'wantsFile' in news) return;
      clearTimeout(patience);
      worker?.terminate();
      replies.close();
      running.delete(id);
    }
    replies.onmessage = ({ data }: MessageEvent<ImportJob>) => {
      if (worker) return;
      clearTimeout(patience);
      worker = startWorker();
      worker.onmessage = (event: MessageEvent<FromImport>) => tell(event.data);
      const { name } = data.file;
      worker.onerror = () =>
        tell({ refusal: t('“{name}” could not be imported. Try again, or split it into smaller files.', { name }) });
      worker.postMessage(data);
    };
    running.set(id, tell);
  }

  channel.onmessage = ({ data: { type, id } }: MessageEvent<ToImports>) => {
    if (type === 'import' && !running.has(id)) begin(id);
    running.get(id)?.(type === 'abort' ? { cancelled: true } : { wantsFile: true });
  };
}

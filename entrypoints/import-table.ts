import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { loadCatalogue } from '@/lib/words';
import { duringImport } from '@/platform/tables/locks';
import type { ImportJob } from '@/schema/tables/jobs';
import { explainStorageError } from '@/storage/store';
import { importTables } from '@/storage/tables/rows';
import { importFile } from '@/tables/import-file';

// A worker of the panel or the options page: a message to the background cannot carry a file.
export default defineUnlistedScript(() => {
  const store = { importTables, explain: explainStorageError };
  self.onmessage = async ({ data }: MessageEvent<ImportJob>) => {
    if (data.language) await loadCatalogue(data.language);
    self.postMessage(await duringImport(() => importFile(data, store, (share) => self.postMessage({ share }))));
  };
});

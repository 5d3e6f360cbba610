import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { loadCatalogue } from '@/lib/words';
import { duringImport } from '@/platform/tables/locks';
import type { FitJob, ImportJob } from '@/schema/tables/jobs';
import { explainStorageError } from '@/storage/store';
import { importedTables, importTables } from '@/storage/tables/rows';
import { fitFile } from '@/tables/fit-file';
import { importFile } from '@/tables/import-file';

// A worker of the parser page.
export default defineUnlistedScript(() => {
  const store = { importedTables, importTables, explain: explainStorageError };
  self.onmessage = async ({ data }: MessageEvent<ImportJob | FitJob>) => {
    if ('wanted' in data) return self.postMessage(await fitFile(data));
    if (data.language) await loadCatalogue(data.language);
    self.postMessage(await duringImport(() => importFile(data, store, (share) => self.postMessage({ share }))));
  };
});

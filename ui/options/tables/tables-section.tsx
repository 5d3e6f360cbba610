import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { allTables } from '@/storage/tables/queries';
import { FileButton } from '@/ui/options/file-button';
import { Caption, Group } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';
import { ImportCard } from '@/ui/tables/import-card';
import { TableImport } from '@/ui/tables/table-import';
import { useLive } from '@/ui/use-live';
import { TableRow } from './table-row';
import './tables-section.css';
import { ENDINGS } from './table-row';

export function TablesSection(): VNode {
  const { host } = usePage();
  const tables = useLive(allTables);
  const [jobs, setJobs] = useState<{ key: string; job: TableImport }[]>([]);
  const close = (key: string): void => setJobs((all) => all.filter((each) => each.key !== key));

  function start(file: File, replaces?: string): void {
    const job = new TableImport(host, file, { replaces, onlyTable: true });
    setJobs((all) => [...all, { key: crypto.randomUUID(), job }]);
  }

  return (
    <Group
      title={t('Your tables')}
      about={t('Stored in this browser. The model sees only what you attach and what it looks up.')}
    >
      <div class="card">
        {tables?.map((table) => (
          <TableRow key={table.id} table={table} onReplace={(file) => start(file, table.id)} />
        ))}
        {jobs.map(({ key, job }) => (
          <ImportCard key={key} job={job} onClose={() => close(key)} />
        ))}
        <div class="row">
          <Caption
            title={tables?.length === 0 && t('No tables yet')}
            detail={t('CSV, TSV, Excel, ODS or JSON, up to 100 MB')}
          />
          <FileButton label={t('Add a table')} endings={ENDINGS} onFile={start}>
            <Plus aria-hidden />
          </FileButton>
        </div>
      </div>
    </Group>
  );
}

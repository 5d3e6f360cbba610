import { Download, FileSpreadsheet } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import type { Cell } from '@/schema/tables/tables';
import { download } from '@/ui/download';
import { IconButton } from '@/ui/icon-button';
import { toCsv } from './to-csv';

export interface TableFile {
  /** Without its ending. */
  name: string;
  columns: string[];
  rows: Cell[][];
}

export function Downloads({ file }: { file(): TableFile | Promise<TableFile> }): VNode {
  const [problem, setProblem] = useState<string>();
  async function save(ending: 'csv' | 'xlsx'): Promise<void> {
    try {
      const { name, columns, rows } = await file();
      const write = ending === 'csv' ? toCsv : (await import('./to-workbook')).toWorkbook;
      download(await write(columns, rows), `${name}.${ending}`);
      setProblem(undefined);
    } catch (error) {
      setProblem(errorText(error));
    }
  }
  return (
    <>
      {problem && (
        <span role="alert" class="danger" title={problem}>
          {problem}
        </span>
      )}
      <IconButton icon={FileSpreadsheet} label={t('Download for Excel')} onClick={() => save('xlsx')} />
      <IconButton icon={Download} label={t('Download CSV')} onClick={() => save('csv')} />
    </>
  );
}

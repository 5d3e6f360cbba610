import { Save } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { CopyButton } from '@/ui/copy-button';
import { IconButton } from '@/ui/icon-button';
import { useActions } from '@/ui/use-actions';
import { Downloads } from './downloads';
import { ImportCard } from './import-card';
import { TableImport } from './table-import';
import { toTabbed } from './to-csv';

/** Only a number that is written as a program would write it, so that a code keeps its zeros. */
const typed = (text: string): string | number =>
  /^-?(?:0|[1-9]\d{0,12})(?:\.\d\d?)?$/.test(text) ? Number(text) : text;

/** For a table that the model wrote in an answer. `grid` is its texts, the header first. */
export function AnswerTableTools({ grid: [columns = [], ...texts] }: { grid: string[][] }): VNode {
  const { host } = useActions();
  const [job, setJob] = useState<TableImport>();
  const rows = texts.map((row) => row.map(typed));
  const name =
    columns
      .join(' ')
      .match(/[\p{L}\p{M}\p{N}]{1,20}/gu)
      ?.slice(0, 3)
      .join('-') ?? 'table';
  const save = (): void =>
    setJob(
      (running) =>
        running ??
        new TableImport(host, new File([JSON.stringify({ columns, rows })], `${name}.json`), { onlyTable: true }),
    );
  return (
    <>
      <div class="answer-table-tools data-tools">
        <CopyButton label={t('Copy the table')} text={toTabbed(columns, rows)} />
        <IconButton icon={Save} label={t('Save as a table')} onClick={save} />
        <Downloads file={() => ({ name, columns, rows })} />
      </div>
      {job && <ImportCard job={job} onClose={() => setJob(undefined)} />}
    </>
  );
}

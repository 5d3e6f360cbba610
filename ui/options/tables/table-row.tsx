import { ChevronRight, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { plural, t } from '@/lib/words';
import type { TableInfo } from '@/schema/tables/tables';
import { IconButton } from '@/ui/icon-button';
import { ConfirmRow } from '@/ui/options/confirm-row';
import { TextField } from '@/ui/options/fields';
import { FileButton } from '@/ui/options/file-button';
import { Caption } from '@/ui/options/layout';
import { submitting } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';
import { ColumnList, sizeOf } from '@/ui/tables/column-list';
import { openInTab } from '@/ui/tables/in-tab';
import { StoredRows } from '@/ui/tables/stored-rows';
import { TABLE_ENDINGS } from '@/ui/tables/table-import';

const PAGE_ROWS = 15;
/** Here the user asks for a table, so plain text is taken for one too. */
export const ENDINGS = [...TABLE_ENDINGS, '.txt'];

interface Props {
  table: TableInfo;
  onReplace(file: File): void;
}

function Rename({ table }: { table: TableInfo }): VNode {
  const { host } = usePage();
  const [name, setName] = useState<string>();
  const [problem, setProblem] = useState<string>();
  async function rename(): Promise<void> {
    try {
      await host.command({ type: 'rename-table', id: table.id, name: name ?? table.name });
      setName(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem(errorText(error));
    }
  }
  return (
    <form onSubmit={submitting(rename)}>
      <TextField label={t('Name')} value={name ?? table.name} problem={problem} onChange={setName}>
        <button type="submit">{t('Rename')}</button>
      </TextField>
    </form>
  );
}

export function TableRow({ table, onReplace }: Props): VNode {
  const { write } = usePage();
  const [open, setOpen] = useState(false);
  const [confirming, setConfirming] = useState(false);
  return (
    <div>
      <div class="row item">
        <button type="button" class="opener" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight class="chevron" />
          <Caption title={table.name} detail={sizeOf(table)} />
        </button>
        <IconButton
          icon={Trash2}
          label={t('Delete {name}', { name: table.name })}
          tip={t('Delete')}
          onClick={() => setConfirming(true)}
        />
      </div>
      {confirming && (
        <ConfirmRow
          warning={plural(
            table.rowCount,
            'This deletes {name} and its {count} row for good.',
            'This deletes {name} and its {count} rows for good.',
            { name: table.name },
          )}
          action={t('Delete the table')}
          onConfirm={() => write({ type: 'delete-table', id: table.id })}
          onKeep={() => setConfirming(false)}
        />
      )}
      {open && (
        <div class="padded table-details">
          <ColumnList columns={table.columns} />
          <StoredRows table={table} pageRows={PAGE_ROWS} onOpen={() => openInTab({ table: table.id })} />
          <Rename table={table} />
          <div class="buttons">
            <Caption title="" detail={t('A new file takes the place of every row. The name stays.')} />
            <FileButton label={t('Replace with a file')} endings={ENDINGS} onFile={onReplace} />
          </div>
        </div>
      )}
    </div>
  );
}

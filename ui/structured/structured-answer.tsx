import { Braces, FileDown, Save } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { indented } from '@/lib/exact-json';
import { t } from '@/lib/words';
import type { AnswerFormat } from '@/schema/structured/answer-format';
import { type FittingAnswer, readAnswer } from '@/schema/structured/read-answer';
import { CopyButton } from '@/ui/copy-button';
import { download } from '@/ui/download';
import { nameAfterChat } from '@/ui/file-name';
import { IconButton } from '@/ui/icon-button';
import { Fold } from '@/ui/panel/transcript/fold';
import { DataTable } from '@/ui/tables/data-table';
import { ImportCard } from '@/ui/tables/import-card';
import { TableImport } from '@/ui/tables/table-import';
import { toTabbed } from '@/ui/tables/to-csv';
import { useActions } from '@/ui/use-actions';
import { type AnswerTable, tableOf } from './answer-table';
import { ScrollingText } from './scrolling-text';
import './structured.css';

const PAGE_ROWS = 10;

interface Props {
  text: string;
  format: AnswerFormat;
  chatId: string;
}

function Fitting({ json, remark, format, chatId }: FittingAnswer & Omit<Props, 'text'>): VNode {
  const { host, report } = useActions();
  const table = useMemo(() => tableOf(json, format.columns), [json]);
  const [wantsJson, setWantsJson] = useState(false);
  const [job, setJob] = useState<TableImport>();
  const shown = wantsJson ? undefined : table;
  const text = useMemo(() => (shown ? toTabbed(shown.columns, shown.rows) : indented(json)), [shown, json]);

  const save = (file: Blob, ending: string): void =>
    void nameAfterChat(chatId).then((name) => download(file, `${name}.${ending}`), report);

  async function saveTable({ columns, rows }: AnswerTable): Promise<void> {
    const file = new File([JSON.stringify({ columns, rows })], `${await nameAfterChat(chatId)}.json`);
    setJob((running) => running ?? new TableImport(host, file, { onlyTable: true }));
  }

  return (
    <div class="structured">
      {remark && <p class="verbatim">{remark}</p>}
      {shown ? (
        <DataTable
          label={t('Answer')}
          {...shown}
          total={shown.rows.length}
          pageRows={PAGE_ROWS}
          file={async (rows) => ({ name: await nameAfterChat(chatId), columns: shown.columns, rows })}
        />
      ) : (
        <ScrollingText label={t('Answer as JSON')}>{text}</ScrollingText>
      )}
      <div class="structured-tools">
        {table && (
          <button type="button" class="quiet" onClick={() => setWantsJson(!wantsJson)}>
            {shown ? t('Show as JSON') : t('Show as a table')}
          </button>
        )}
        <CopyButton label={shown ? t('Copy the table') : t('Copy the JSON')} text={text} />
        <IconButton
          icon={FileDown}
          label={t('Download JSON')}
          onClick={() => save(new Blob([indented(json)], { type: 'application/json' }), 'json')}
        />
        {table && table.rows.length > 0 && (
          <IconButton icon={Save} label={t('Save as a table')} onClick={() => saveTable(table).catch(report)} />
        )}
      </div>
      {job && <ImportCard job={job} onClose={() => setJob(undefined)} />}
    </div>
  );
}

export function StructuredAnswer({ text, format, chatId }: Props): VNode {
  const reading = useMemo(() => readAnswer(text, format), [text, format]);
  if (!('issues' in reading)) return <Fitting {...reading} format={format} chatId={chatId} />;
  return (
    <Fold icon={<Braces aria-hidden />} summary={t('An answer that does not fit the format')}>
      {() => <ScrollingText label={t('Answer')}>{text}</ScrollingText>}
    </Fold>
  );
}

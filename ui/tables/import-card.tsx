import { Table2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Question } from '@/schema/tables/files';
import type { TableInfo } from '@/schema/tables/tables';
import { IconButton } from '@/ui/icon-button';
import { ColumnList, sizeOf } from './column-list';
import type { TableImport } from './table-import';
import './tables.css';

function Asking({ question: { id, text, options }, job }: { question: Question; job: TableImport }): VNode {
  return (
    <>
      <p role="alert">{text}</p>
      <div class="buttons">
        {options.map(({ value, label }) => (
          // The second half of a double click is no answer to the next question.
          <button key={value} type="button" onClick={(event) => event.detail < 2 && job.answer(id, value)}>
            {label}
          </button>
        ))}
      </div>
    </>
  );
}

function Preview({ table }: { table: TableInfo }): VNode {
  return (
    <>
      <p role="status" class="muted">
        {t('Saved as the table {name}: {size}', { name: table.name, size: sizeOf(table) })}
      </p>
      <ColumnList columns={table.columns} />
      {table.notes?.map((note) => (
        <p key={note} class="import-note">
          {note}
        </p>
      ))}
    </>
  );
}

interface Props {
  job: TableImport;
  /** A message has been sent, and waits for this file. */
  awaited?: boolean;
  onClose(): void;
}

export function ImportCard({ job, awaited, onClose }: Props): VNode {
  const [state, setState] = useState(job.state);
  useLayoutEffect(() => {
    job.onChange = setState;
    setState(job.state);
  }, [job]);
  const { name } = job.file;
  const [question] = 'questions' in state ? state.questions : [];
  const { busy } = job;
  const card = useRef<HTMLElement>(null);
  // A question that is out of sight would hold the import up unnoticed.
  useLayoutEffect(() => void card.current?.scrollIntoView({ block: 'nearest' }), [question, 'refusal' in state]);
  const close = (): void => {
    job.cancel();
    onClose();
  };

  return (
    <section ref={card} class="import" aria-label={t('Import of {name}', { name })}>
      <div class="import-title">
        <Table2 aria-hidden />
        <span title={name}>{name}</span>
        <IconButton
          icon={X}
          label={busy ? t('Cancel the import of {name}', { name }) : t('Close the import of {name}', { name })}
          onClick={close}
        />
      </div>
      {'share' in state && <progress aria-label={t('Importing {name}', { name })} value={state.share} />}
      {question && <Asking key={question.id} question={question} job={job} />}
      {busy && awaited && <p class="muted">{t('Your message will be sent once this is imported.')}</p>}
      {'imported' in state && state.imported.map((table) => <Preview key={table.id} table={table} />)}
      {'refusal' in state && (
        <p role="alert" class="danger">
          {state.refusal}
        </p>
      )}
    </section>
  );
}

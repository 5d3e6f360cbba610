import type { Answers, FoundTable, Question, TableReading } from '@/schema/tables/files';
import type { Cell } from '@/schema/tables/tables';
import { planColumns } from './columns';
import { findLayout } from './header';
import { identifier, uniqueNames } from './names';
import { type Ask, asker } from './questions';
import { refuseWide, type Source } from './source';
import { Survey } from './survey';
import { t } from './words';

const MAX_CELLS = 100_000_000;
const MAX_TABLES = 500;
const BATCH_CELLS = 100_000;

async function tableOf(source: Source, ask: Ask, onShare: (share: number) => void): Promise<FoundTable | undefined> {
  const layout = await findLayout(source);
  if (!layout) return undefined;
  const survey = new Survey(source, layout, ask);
  await survey.run(onShare);
  const notes = [...(source.notes ?? []), ...layout.notes, ...survey.notes()];
  const plans = planColumns(layout.header, { profiles: survey.profiles, ask, notes });
  if (plans.length === 0) return undefined;
  refuseWide(plans.length);
  if (plans.length * survey.rowCount > MAX_CELLS) {
    throw new Error(t('The table has over 100 million cells, counting empty ones. Remove some columns, or split it.'));
  }
  const batchRows = Math.ceil(BATCH_CELLS / plans.length);
  return {
    name: source.name,
    columns: plans.map(({ column }) => column),
    rowCount: survey.rowCount,
    notes,
    async *rows(): AsyncIterable<Cell[][]> {
      for await (const batch of source.batches()) {
        const rows = batch.filter(
          ({ cells, number }) => cells.length > 0 && number >= layout.start && !survey.setAside.has(number),
        );
        for (let start = 0; start < rows.length; start += batchRows) {
          yield rows
            .slice(start, start + batchRows)
            .map(({ cells }) => plans.map(({ index, convert }) => convert(cells[index] ?? '')));
        }
      }
    },
  };
}

/** Where several sources hold data, each table is named `name` and then its source's name. */
export async function tablesOf(
  name: string,
  sources: Source[],
  answers: Answers,
  onProgress?: (share: number) => void,
): Promise<TableReading> {
  if (sources.length > MAX_TABLES)
    throw new Error(t('“{name}” has over {limit} sheets or lists. Split it.', { name, limit: MAX_TABLES }));
  const questions: Question[] = [];
  const found: FoundTable[] = [];
  for (const [index, source] of sources.entries()) {
    const open: Question[] = [];
    const ask = asker(answers, index === 0 ? '' : `${index}:`, open);
    const table = await tableOf(source, ask, (share) => onProgress?.((index + share) / sources.length));
    if (table) found.push(table);
    const placed = (question: string): string =>
      sources.length > 1 ? t('In “{name}”: {question}', { name: source.name, question }) : question;
    questions.push(...open.map((question) => ({ ...question, text: placed(question.text) })));
  }
  if (questions.length > 0) return { questions };
  const withRows = found.filter(({ rowCount }) => rowCount > 0);
  const [first] = withRows;
  if (!first)
    throw new Error(
      t('“{name}” has no rows of data. Check that it is the right one, and that it was saved in full.', { name }),
    );
  for (const table of found) {
    if (table.rowCount === 0)
      first.notes.push(t('“{name}” has no rows of data and was set aside.', { name: table.name }));
  }
  const stem = identifier(name.replace(/\.(?:csv|tsv|tab|txt|xls[xm]?|json|jsonl|ndjson)$/i, ''), 'data');
  const names = uniqueNames(
    withRows.map((table) => (withRows.length > 1 ? identifier(`${stem} ${table.name}`, stem) : stem)),
  );
  onProgress?.(1);
  return { tables: withRows.map((table, index) => ({ ...table, name: names[index] ?? stem })) };
}

import { clip } from '@/lib/text';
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

const MAX_CHARACTERS = 500_000_000;
/** A workbook stores a text once however many cells show it, so a small one could fill the memory. */
const CHARACTERS_A_BYTE = 100;
const CHARACTERS_OF_ANY = 10_000_000;

/** Gives the function that counts a file's text, and throws once it is too much. */
function textBudget(name: string, bytes: number): (characters: number) => void {
  const limit = Math.min(MAX_CHARACTERS, Math.max(CHARACTERS_OF_ANY, bytes * CHARACTERS_A_BYTE));
  let spent = 0;
  return (characters) => {
    spent += characters;
    if (spent <= limit) return;
    const millions = Math.round(limit / 1e6);
    throw new Error(
      t(
        '“{name}” repeats its texts to over {millions} million characters. Remove the column that repeats a long one.',
        { name, millions },
      ),
    );
  };
}

async function tableOf(
  source: Source,
  ask: Ask,
  spend: (characters: number) => void,
  onShare: (share: number) => void,
): Promise<FoundTable | undefined> {
  const layout = await findLayout(source, ask);
  if (!layout) return undefined;
  const survey = new Survey(source, layout, ask, spend);
  await survey.run(onShare);
  // What bears most on a sum comes first, since the model may be told only the first few.
  const notes = [...survey.notes(), ...(source.notes ?? [])];
  const plans = planColumns({ header: layout.header, profiles: survey.profiles, ask, notes });
  notes.push(...layout.notes);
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
            .map((row) => survey.filling.filled(row))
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
  bytes = MAX_CHARACTERS,
): Promise<TableReading> {
  if (sources.length > MAX_TABLES)
    throw new Error(t('“{name}” has over {limit} sheets or lists. Split it.', { name, limit: MAX_TABLES }));
  const questions: Question[] = [];
  const found: FoundTable[] = [];
  const spend = textBudget(name, bytes);
  for (const [index, source] of sources.entries()) {
    if (source.isHidden) continue;
    const open: Question[] = [];
    const ask = asker(answers, index === 0 ? '' : `${index}:`, open);
    const table = await tableOf(source, ask, spend, (share) => onProgress?.((index + share) / sources.length));
    if (table) found.push(table);
    const placed = (question: string): string =>
      sources.length > 1 ? t('In “{name}”: {question}', { name: source.name, question }) : question;
    questions.push(...open.map((question) => ({ ...question, text: placed(question.text) })));
  }
  if (questions.length > 0) return { questions };
  const withRows = found.filter(({ rowCount }) => rowCount > 0);
  const [first] = withRows;
  const hidden = sources.filter(({ isHidden }) => isHidden).map((source) => `“${source.name}”`);
  if (!first) {
    throw new Error(
      hidden.length > 0
        ? t(
            '“{name}” has data only on hidden sheets, if any: {sheets}. Unhide those that you want, and attach it again.',
            { name, sheets: clip(hidden.join(', '), 300) },
          )
        : t('“{name}” has no rows of data. Check that it is the right one, and that it was saved in full.', { name }),
    );
  }
  if (hidden.length > 0)
    first.notes.push(
      t('Hidden sheets were not read: {sheets}. Unhide one to include it.', { sheets: clip(hidden.join(', '), 300) }),
    );
  for (const table of found) {
    if (table.rowCount === 0)
      first.notes.push(t('“{name}” has no rows of data and was set aside.', { name: table.name }));
  }
  const stem = identifier(name.replace(/\.(?:csv|tsv|tab|txt|xls[xm]?|ods|json|jsonl|ndjson)$/i, ''), 'data');
  const names = uniqueNames(
    withRows.map((table) => (withRows.length > 1 ? identifier(`${stem} ${table.name}`, stem) : stem)),
  );
  onProgress?.(1);
  return { tables: withRows.map((table, index) => ({ ...table, name: names[index] ?? stem })) };
}

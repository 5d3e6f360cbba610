import { freeName } from '@/lib/free-name';
import { JOB_COLUMNS, type Job, type JobStore, type RowNews, type RowStatus } from '@/schema/jobs/job';
import type { JobPlan } from '@/schema/jobs/plan';
import type { Cell, Column, Row, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';
import { emptyTable, unusedName } from '@/storage/tables/rows';

/** Small, because each row's status rewrites its chunk. */
const CHUNK_ROWS = 25;
const NOT_TRIED: RowStatus = 'not tried';
const TABLE_CHANGED = new ToolError('table_changed', "The job's table was changed or deleted, so the job has stopped.");

const writing = <Result>(work: () => Promise<Result>): Promise<Result> =>
  db.transaction('rw', db.jobs, db.userTables, db.tableChunks, work);

/** A column is one of numbers for as long as it holds nothing else. */
function holding(column: Column, cell: Cell | undefined): Column {
  if (typeof cell === 'string') return { name: column.name, label: column.label, type: 'text' };
  if (typeof cell !== 'number' || column.type === 'text' || Number.isInteger(cell)) return column;
  const decimals = Math.max(column.decimals ?? 0, String(cell).split('.')[1]?.length ?? 0);
  return { ...column, type: 'number', decimals };
}

function columnsOf({ columns, rows, extract }: JobPlan, nameFor: (text: string) => string): Column[] {
  const taken = new Set<string>(JOB_COLUMNS);
  function named(label: string): Column {
    const name = freeName(nameFor(label) || 'column', (each) => taken.has(each));
    taken.add(name);
    return { name, label, type: 'integer' };
  }
  return [
    ...columns.map((label, place) => rows.reduce((column, row) => holding(column, row[place]), named(label))),
    ...JOB_COLUMNS.map((name): Column => ({ name, label: name, type: 'text' })),
    ...extract.map(({ column }) => named(column)),
  ];
}

async function writeRow(job: Job, { index, status, note, result, extracted = [] }: RowNews): Promise<void> {
  const { id, revision, columns: given } = job.table;
  const [table, chunk] = await Promise.all([
    db.userTables.get(id),
    db.tableChunks.get([id, Math.floor(index / CHUNK_ROWS)]),
  ]);
  const row = chunk?.rows[index % CHUNK_ROWS];
  if (!row || table?.revision !== revision) throw TABLE_CHANGED;
  const resultPlace = given.length + JOB_COLUMNS.length;
  const cells = [status, note ?? null, result ?? row[resultPlace] ?? null, ...extracted];
  row.splice(given.length + 1, cells.length, ...cells);
  job.table.revision++;
  const columns = table.columns.map((column, place) => holding(column, row[place + 1]));
  await Promise.all([db.tableChunks.put(chunk), db.userTables.put({ ...table, columns, revision: revision + 1 })]);
}

const pauses = new Set<string>();
export const askToPause = (callId: string): void => void pauses.add(callId);

/** `nameFor` makes a table's or a column's name of any text. */
export const jobStore = (nameFor: (text: string) => string): JobStore => ({
  get: (callId) => db.jobs.get(callId),
  takePause: (callId) => pauses.delete(callId),

  begin: (call, plan) =>
    writing(async () => {
      const total = plan.rows.length;
      const columns = columnsOf(plan, nameFor);
      const name = await unusedName(nameFor(plan.into) || 'job');
      const table: TableInfo = { ...emptyTable({ name, columns }), rowCount: total, nextRowId: total + 1 };
      const blanks = Array<Cell>(columns.length - plan.columns.length - 1).fill(null);
      const rows = plan.rows.map((cells, index): Row => [index + 1, ...cells, NOT_TRIED, ...blanks]);
      const chunks = Array.from({ length: Math.ceil(total / CHUNK_ROWS) }, (_, index) => ({
        tableId: table.id,
        index,
        rows: rows.slice(index * CHUNK_ROWS, (index + 1) * CHUNK_ROWS),
      }));
      await db.tableChunks.bulkAdd(chunks);
      await db.userTables.add(table);
      const given = columns.slice(0, plan.columns.length).map((column) => column.name);
      const job: Job = {
        ...call,
        table: { id: table.id, name, revision: table.revision, columns: given },
        total,
        next: 0,
        counts: { done: 0, failed: 0, 'outcome unknown': 0 },
        reasons: [],
        unjudged: [],
        sources: plan.sources,
        workedMs: 0,
      };
      await db.jobs.add(job);
      return job;
    }),

  async update(callId, change, row) {
    const masked = row && (await withoutKeys(row));
    return writing(async () => {
      const job = await db.jobs.get(callId);
      if (!job) throw new Error('The chat has been deleted.');
      if (masked) await writeRow(job, masked);
      change(job);
      await db.jobs.put(job);
      return job;
    });
  },
});

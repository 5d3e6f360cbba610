import { z } from 'zod';
import { defineTool, type ReachContext } from '@/agent/tool';
import { plural, t } from '@/lib/words';
import { type ChatFile, fileCalled, idOfFile, noSuchFile } from '@/schema/files/chat-files';
import { OWN_TABLES } from '@/schema/names';
import type { Reach } from '@/schema/policy';
import { describeColumn, listed, TABLE_NAMES, visibleColumns } from '@/schema/tables/names';
import type { Earlier, RowSource } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';

const MOST_ROWS = 1000;
const LONGEST_NOTES = 6000;

const Input = z.strictObject({
  table: z.string().trim().min(1).max(130),
  rows: z.array(z.record(z.string(), z.unknown())).min(1).max(MOST_ROWS).optional(),
  sql: z.string().trim().max(20_000).optional(),
  file: z.string().trim().optional(),
  tab: z.int().optional(),
  page_table: z.int().min(1).optional(),
  all: z.boolean().optional(),
  replace: z.boolean().optional(),
  answers: z.array(z.string()).optional(),
});
type Input = z.infer<typeof Input>;

function reachOfFile(files: ChatFile[], wanted: string): Reach {
  const stored = files.filter(idOfFile);
  const file = fileCalled(stored, wanted);
  if (!file) throw noSuchFile(stored.map(({ name }) => name));
  const { name, source, site = OWN_TABLES } = file;
  return { site, storedId: idOfFile(file), source, shows: [{ name: t('File'), value: name }] };
}

async function reachOfRows(input: Input, { tables, reachOfTab, atHand }: ReachContext): Promise<Reach> {
  const { table, rows: records, sql, file, tab, page_table, all, replace } = input;
  if ([records, sql, file].filter(Boolean).length > 1)
    throw new ToolError('invalid_arguments', 'Give only one of rows, sql and file.');
  if (file) return reachOfFile(atHand().files, file);
  if (sql) return { site: OWN_TABLES, source: TABLE_NAMES, shows: [{ name: t('The rows of'), value: sql }] };
  if (!records) {
    const paging = { turnsPages: true, shows: [{ name: t('Turns the list’s pages, scrolls and loads more') }] };
    return { ...(await reachOfTab(tab)), ...(all && paging) };
  }
  if (page_table !== undefined) throw new ToolError('invalid_arguments', 'Give either rows or page_table, not both.');
  const { columns, rows } = await tables.fit(table, records, replace);
  const cellsOf = (row: unknown[]): string =>
    columns.flatMap(({ name }, place) => (row[place] === null ? [] : `${name}: ${row[place]}`)).join(', ');
  return {
    site: OWN_TABLES,
    shows: rows.map((row, place) => ({ name: t('Row {number}', { number: place + 1 }), value: cellsOf(row) })),
  };
}

function sourceOf({ rows, sql, file, page_table, answers = [] }: Input): RowSource {
  if (rows) return { from: 'records', records: rows };
  if (sql) return { from: 'query', sql };
  const choices = Object.fromEntries(answers.map((answer) => answer.split('=')));
  return { from: file ? 'file' : 'page', number: page_table, answers: choices };
}

export const saveRecords = defineTool({
  name: 'save_records',
  title: t('Save rows to tables'),
  description:
    "Add to a table (made if new) or replace it, from rows, sql (bulk edits), a file (PDF too), or else the tab's table or list; all: its every page.",
  input: Input,
  output: z.object({
    table: z.string(),
    saved: z.number(),
    all: z.boolean().optional(),
    columns: z.string().optional(),
    note: z.string().optional(),
  }),
  argumentKinds: { table: 'setting', sql: 'sql', all: 'setting', replace: 'setting' },
  look: { icon: 'table', card: 'saved' },
  level: 'write',
  perMinute: 30,
  timeoutMs: 60 * 60_000,
  replay: 'never',
  touchesSites: true,
  touches: ({ table = '', rows, sql, tab, file }) => ({
    table: sql ? '' : table,
    tab: rows || sql || file ? undefined : (tab ?? 'current'),
  }),
  refusalsQuote: TABLE_NAMES,

  async reach(input, context) {
    const reach = await reachOfRows(input, context);
    const old = input.replace && (await context.tables.target(input.table));
    if (!old) return reach;
    const name = plural(old.rowCount, 'Replaces the {count} row of {name}', 'Replaces all {count} rows of {name}', {
      name: old.name,
    });
    return { ...reach, level: 'dangerous', shows: [{ name }, ...(reach.shows ?? [])], detail: { replaces: old.id } };
  },

  async run(input, { tables, keep, tell }) {
    const { name, to, rows, columns, all, earlier, ...saved } = await tables.save(
      input.table,
      sourceOf(input),
      input.replace,
    );
    await keep({ undo: earlier });
    if (all === false) tell(t('This may not be the whole list. Open the line above for the reason.'));
    const added =
      to?.rowCount &&
      `The table existed: these were added, so it has ${to.rowCount + rows.length} rows. replace: true replaces it.`;
    const notes = [...(added ? [added] : []), ...saved.notes];
    return {
      table: name,
      saved: rows.length,
      all,
      // Those of a table that was there before are outside text, which this chat may not have seen.
      ...(!to && { columns: listed(visibleColumns(columns).map(describeColumn)) }),
      ...(notes.length > 0 && { note: listed(notes, LONGEST_NOTES) }),
    };
  },

  undo: (kept, { tables }) => tables.unsave(kept as Earlier),

  describe({ table, rows }, { source }, output) {
    const intended = rows ? plural(rows.length, 'Save {count} row to', 'Save {count} rows to') : t('Save a table to');
    return {
      lead: output ? plural(output.saved, 'Saved {count} row to', 'Saved {count} rows to') : intended,
      subject: output?.table ?? table,
      tail: source && source !== TABLE_NAMES ? t('from {site}', { site: source.label }) : undefined,
    };
  },
});

import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { plural, t } from '@/lib/words';
import { type ChatFile, fileCalled, idOfFile, noSuchFile } from '@/schema/files/chat-files';
import { OWN_TABLES } from '@/schema/names';
import type { Reach } from '@/schema/policy';
import { describeColumn, listed, TABLE_NAMES, visibleColumns } from '@/schema/tables/names';
import { ToolError } from '@/schema/tool-error';

const MOST_ROWS = 1000;
const LONGEST_NOTES = 6000;

function reachOfFile(files: ChatFile[], wanted: string): Reach {
  const stored = files.filter(idOfFile);
  const file = fileCalled(stored, wanted);
  if (!file) throw noSuchFile(stored.map(({ name }) => name));
  const { name, source, site = OWN_TABLES } = file;
  return { site, storedId: idOfFile(file), source, shows: [{ name: t('File'), value: name }] };
}

export const saveRecords = defineTool({
  name: 'save_records',
  title: t('Save rows to tables'),
  description:
    "Add rows to the user's table, creating it if new. Without rows, copies a table from the page in a tab, or from a downloaded file.",
  input: z.strictObject({
    table: z.string().trim().min(1).max(130),
    rows: z.array(z.record(z.string(), z.unknown())).min(1).max(MOST_ROWS).optional(),
    tab: z.int().optional(),
    file: z.string().trim().optional(),
    page_table: z.int().min(1).optional(),
    answers: z.array(z.string()).optional(),
  }),
  output: z.object({
    table: z.string(),
    saved: z.number(),
    columns: z.string().optional(),
    note: z.string().optional(),
  }),
  argumentKinds: { table: 'setting' },
  look: { icon: 'table', card: 'none' },
  level: 'write',
  perMinute: 30,
  timeoutMs: 120_000,
  replay: 'never',
  touchesSites: true,
  touches: ({ table = '', rows, tab, file }) => ({ table, tab: rows || file ? undefined : (tab ?? 'current') }),
  refusalsQuote: TABLE_NAMES,

  async reach({ table, rows: records, tab, file, page_table }, { tables, reachOfTab, atHand }) {
    if (file && records) throw new ToolError('invalid_arguments', 'Give either rows or file, not both.');
    if (file) return reachOfFile(atHand().files, file);
    if (!records) return reachOfTab(tab);
    if (page_table !== undefined) throw new ToolError('invalid_arguments', 'Give either rows or page_table, not both.');
    const { columns, rows } = await tables.fit(table, records);
    const cellsOf = (row: unknown[]): string =>
      columns.flatMap(({ name }, place) => (row[place] === null ? [] : `${name}: ${row[place]}`)).join(', ');
    return {
      site: OWN_TABLES,
      shows: rows.map((row, place) => ({ name: t('Row {number}', { number: place + 1 }), value: cellsOf(row) })),
    };
  },

  async run({ table, rows, file, page_table, answers = [] }, { tables }) {
    const choices = Object.fromEntries(answers.map((answer) => answer.split('=')));
    const copy = file ? tables.saveFile : tables.savePageTable;
    const addition = await (rows ? tables.saveRecords(table, rows) : copy(table, page_table, choices));
    return {
      table: addition.name,
      saved: addition.rows.length,
      // Those of a table that was there before are outside text, which this chat may not have seen.
      ...(!addition.to && { columns: listed(visibleColumns(addition.columns).map(describeColumn)) }),
      ...(addition.notes.length > 0 && { note: listed(addition.notes, LONGEST_NOTES) }),
    };
  },

  describe({ table, rows }, { source }, output) {
    const intended = rows ? plural(rows.length, 'Save {count} row to', 'Save {count} rows to') : t('Save a table to');
    return {
      lead: output ? plural(output.saved, 'Saved {count} row to', 'Saved {count} rows to') : intended,
      subject: output?.table ?? table,
      tail: source && t('from {site}', { site: source.label }),
    };
  },
});

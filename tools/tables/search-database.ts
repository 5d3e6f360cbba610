import { z } from 'zod';
import { defineTool, type ToolContext } from '@/agent/tool';
import { fold } from '@/lib/fold';
import { t } from '@/lib/words';
import { PAST_CHATS } from '@/schema/names';
import {
  CHATS_TABLE,
  listed,
  NO_TABLES,
  TABLE_NAMES,
  tableNamed,
  visibleCells,
  visibleColumns,
} from '@/schema/tables/names';
import type { TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { CLIPPED_NOTE, rowsWithin, shortened } from './first-rows';
import { RowSearch } from './row-search';

const ROW_TOKENS = 400;
const LISTED_CATEGORIES = 30;

const Input = z.strictObject({
  query: z.string().trim().max(300),
  table: z.string().trim().optional(),
  category: z.string().trim().optional(),
  max_results: z.int().min(1).max(50).default(5),
});
type Input = z.infer<typeof Input>;

const Output = z.object({
  rows: z.array(z.record(z.string(), z.unknown())),
  total: z.number(),
  note: z.string().optional(),
});
type Output = z.infer<typeof Output>;

const isChats = ({ table }: Input): boolean => table?.toLowerCase() === CHATS_TABLE;

function placeOf(input: Input): string {
  if (isChats(input)) return t('in your past chats');
  return input.table ? t('in {table}', { table: input.table }) : t('in your tables');
}

/** Its place in a row, or 0. */
const categoryPlace = ({ columns }: TableInfo): number =>
  columns.findIndex(({ name }) => /^(?:category|kategorie|categori[ae]|категория|类别|分类)$/.test(fold(name))) + 1;

function tablesToSearch(all: TableInfo[], { table, category }: Input): TableInfo[] {
  if (all.length === 0) throw new ToolError('no_such_table', NO_TABLES);
  const named = table ? [tableNamed(all, table)] : all;
  const tables = category ? named.filter(categoryPlace) : named;
  if (tables.length > 0) return tables;
  throw new ToolError('no_category', 'There is no category column. Leave category out, or filter with query_database.');
}

async function searchTables(input: Input, { tables, resultTokens }: ToolContext): Promise<Output> {
  const searched = tablesToSearch(await tables.all(), input);
  const search = new RowSearch(input.query, input.max_results);
  const category = fold(input.category ?? '');
  const categories = new Set<string>();
  for (const table of searched) {
    const place = categoryPlace(table);
    await tables.scan(table, (rows) => {
      for (const row of rows) {
        const own = category && String(row[place] ?? '');
        if (fold(own) === category) search.add(table, row);
        if (own && categories.size < LISTED_CATEGORIES) categories.add(own);
      }
    });
  }

  const { hits, total, complete } = search.finish();
  let clipped = false;
  const records = hits.map(({ table: { name, columns }, row }) => {
    const cells = shortened(row, Math.min(ROW_TOKENS, resultTokens));
    clipped ||= cells !== row;
    const values = visibleCells(columns, cells);
    const entries = visibleColumns(columns).map((column, place) => [column.name, values[place]]);
    return Object.fromEntries(input.table ? entries : [['_table', name], ...entries]);
  });
  const rows = rowsWithin(records, resultTokens);
  const note = [
    total > 0 && !complete && 'No row has every word; these have some.',
    total === 0 && category && `Categories include: ${listed([...categories], 400)}.`,
    rows.length < records.length && `Only ${rows.length} rows fit here.`,
    clipped && CLIPPED_NOTE,
  ]
    .filter(Boolean)
    .join(' ');
  return { rows, total, ...(note && { note }) };
}

export const searchDatabase = defineTool({
  name: 'search_database',
  title: t('Search tables and past chats'),
  description: `Find rows in the user's tables by keywords, best first. table "chats" searches past chats.`,
  input: Input,
  output: Output,
  argumentKinds: { query: 'keywords', table: 'setting', max_results: 'amount' },
  look: { icon: 'search', card: 'rows' },
  level: 'read',
  perMinute: 30,
  replay: 'safe',
  touches: ({ table = '' }) => ({ table }),
  reach: (input) =>
    isChats(input)
      ? { site: PAST_CHATS, source: { id: PAST_CHATS, label: t('your past chats'), private: true } }
      : { source: TABLE_NAMES },

  async run(input, context): Promise<Output> {
    if (!isChats(input)) return searchTables(input, context);
    const { rows, total } = await context.memory.searchChats(input.query, input.max_results);
    return { rows: rowsWithin(rows, context.resultTokens).map((row) => ({ ...row })), total };
  },

  describe: (input, _reach, output) => ({
    lead: output ? t('Searched for') : t('Search for'),
    subject: input.query || input.category || t('all rows'),
    tail: placeOf(input),
  }),
});

import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { clip } from '@/lib/text';
import { plural, t } from '@/lib/words';
import { QUERY_TIMEOUT_MS } from '@/schema/tables/jobs';
import { TABLE_NAMES } from '@/schema/tables/names';
import type { QueryView } from '@/schema/tables/tables';
import { CLIPPED_NOTE, rowsWithin, shortened } from './first-rows';
import { listTables } from './list';

const ROWS_TOKENS = 1000;
const MOST_ROWS = 100;
const NAME_CHARACTERS = 130;
const NOTE_CHARACTERS = 1200;

export const queryDatabase = defineTool({
  name: 'query_database',
  title: t('Query tables'),
  description:
    "One SQLite SELECT on the user's tables; without sql, lists them. Total in SQL: you get the first rows, the user sees all. Divide with *1.0.",
  input: z.strictObject({ sql: z.string().trim().min(1).max(20_000).optional() }),
  output: z.object({
    columns: z.array(z.string()),
    rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
    total: z.number(),
    note: z.string().optional(),
  }),
  argumentKinds: { sql: 'sql' },
  look: { icon: 'table', card: 'table' },
  level: 'read',
  perMinute: 30,
  timeoutMs: QUERY_TIMEOUT_MS,
  replay: 'safe',
  touches: ({ sql = '' }) => ({ table: /sqlite_|pragma/i.test(sql) ? '' : sql }),
  reach: ({ sql }) => ({ source: TABLE_NAMES, ...(!sql && { detail: { view: 'tables' } }) }),

  async run({ sql }, { tables, keep, resultTokens, signal }) {
    if (!sql) return listTables(await tables.all(), Math.min(ROWS_TOKENS, resultTokens));
    const { note: ofValues, ...result } = await tables.query(sql);
    // After Stop the chat may be deleted, and must leave nothing behind.
    signal.throwIfAborted();
    await keep({ view: { sql, ...result } satisfies QueryView });

    const { total, rows: kept } = result;
    const tokens = Math.min(ROWS_TOKENS, resultTokens);
    const rows = rowsWithin(
      kept.slice(0, MOST_ROWS).map((row) => shortened(row, tokens)),
      tokens,
    );
    const note = [
      ofValues && clip(ofValues, NOTE_CHARACTERS),
      rows.length < total &&
        `These are the first ${rows.length}; the user sees ${kept.length < total ? `the first ${kept.length}` : 'all'}.`,
      rows.some((row, place) => row !== kept[place]) && CLIPPED_NOTE,
    ]
      .filter(Boolean)
      .join(' ');
    return { columns: result.columns.map((name) => clip(name, NAME_CHARACTERS)), rows, total, ...(note && { note }) };
  },

  describe: ({ sql }, _reach, output) => ({
    lead: sql ? (output ? t('Queried') : t('Query')) : output ? t('Listed') : t('List'),
    subject: t('your tables'),
    tail: output && sql && plural(output.total, '({count} row)', '({count} rows)'),
  }),
});

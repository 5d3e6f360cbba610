// How tables are named to SQL, to the model and to the policy.

import { t } from '@/lib/words';
import { OWN_TABLES } from '@/schema/names';
import type { Source } from '@/schema/policy';
import { ToolError } from '@/schema/tool-error';
import type { Column, TableInfo } from './tables';

/** What `search_database` calls the past chats. */
export const CHATS_TABLE = 'chats';

/** The keywords that SQLite does not take as a bare name, or takes as something else. */
const KEYWORDS = new Set(
  `add all alter and as autoincrement between case cast check collate commit constraint create current_date current_time
  current_timestamp default deferrable delete distinct drop else escape except exists foreign from group having if in index
  insert intersect into is isnull join limit not nothing notnull null on or order primary raise references returning select
  set table then to transaction union unique update using values when where`.split(/\s+/),
);
const LISTED_CHARACTERS = 1500;

export const isKeyword = (word: string): boolean => KEYWORDS.has(word);

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A text as it is written between the single quotes of SQL. */
export const inQuotes = (text: string): string => text.replaceAll("'", "''");

const inSql = (name: string): string =>
  /^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name) && !KEYWORDS.has(name) ? name : quoted(name);

export const isReservedName = (name: string): boolean => name === CHATS_TABLE || name.startsWith('sqlite_');

export const tableSource = ({ id, name }: Pick<TableInfo, 'id' | 'name'>): Source => ({
  id: `table:${id}`,
  label: t('the table {name}', { name }),
  private: true,
});

/** A file or a page chose these, so a chat that is told them holds outside content. */
export const TABLE_NAMES: Source = { id: OWN_TABLES, label: t('the names and headers of your tables'), private: true };

/** Where in a row its `id` is: a file's own column of that name, or else the row's id at place 0. */
export const idPlace = (columns: Column[]): number => columns.findIndex(({ name }) => name === 'id') + 1;

const ROW_ID: Column = { name: 'id', label: 'id', type: 'integer' };

/** The columns as SQL and the model see them. */
export const visibleColumns = (columns: Column[]): Column[] => (idPlace(columns) > 0 ? columns : [ROW_ID, ...columns]);

/** The cells under `visibleColumns`. */
export const visibleCells = <Value>(columns: Column[], row: Value[]): Value[] =>
  idPlace(columns) > 0 ? row.slice(1) : row;

export const describeColumn = ({ name, type, unit }: Column): string =>
  `${inSql(name)} ${type}${unit ? ` (${unit})` : ''}`;

/** At most about `characters` of a list, and how many items that leaves out. */
export function listed(items: string[], characters = LISTED_CHARACTERS): string {
  let length = 0;
  const shown = items.filter((item) => {
    length += item.length + 2;
    return length <= characters;
  });
  return [...shown, ...(shown.length < items.length ? [`and ${items.length - shown.length} more`] : [])].join(', ');
}

export const describeTable = ({ name, columns }: Pick<TableInfo, 'name' | 'columns'>, characters?: number): string =>
  `${inSql(name)}(${listed(visibleColumns(columns).map(describeColumn), characters)})`;

/** Whatever the user was told of the import. As JSON, since it quotes the file. */
export const describeNotes = ({ notes = [] }: TableInfo, characters?: number): string =>
  notes.length > 0
    ? ` Import notes (data): ${listed(
        notes.map((note) => JSON.stringify(note)),
        characters,
      )}`
    : '';

export const NO_TABLES = 'The user has no tables yet. Ask them to attach a CSV, Excel or JSON file.';

/** Throws a `ToolError` that names the tables if there is no such one. */
export function tableNamed(tables: TableInfo[], wanted: string): TableInfo {
  const table = tables.find(({ name }) => name === wanted.toLowerCase().replace(/^"(.*)"$/, '$1'));
  if (table) return table;
  const others = `There is no such table. Use one of: ${listed(tables.map(({ name }) => name))}.`;
  throw new ToolError('no_such_table', tables.length > 0 ? others : NO_TABLES);
}

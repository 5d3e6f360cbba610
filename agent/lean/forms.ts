// The tools as a small model is shown them: one use each, and only the arguments that this use needs.
// A call is still checked against the tool's own schema.

import { clip } from '@/lib/text';
import type { ToolSpec } from '@/schema/model';
import { ACT_TOOL } from '@/schema/names';
import type { TableInfo } from '@/schema/tables/tables';

const LONGEST_SEARCH = 200;

type Fields = Record<string, object>;

const text = (description?: string): object => ({ type: 'string', description });
const oneOf = (...choices: string[]): object => ({ type: 'string', enum: choices });
const object = (properties: Fields, required = Object.keys(properties)): ToolSpec['parameters'] => ({
  type: 'object',
  properties,
  required,
});
const list = (items: object, maxItems: number): object => ({ type: 'array', maxItems, items });
const form = (name: string, description: string, properties: Fields = {}): ToolSpec => ({
  name,
  description,
  parameters: object(properties),
});

export const READ_TAB = form('read_page', 'Read the web page that the user has open.');
export const READ_ADDRESS = form('read_page', 'Read a web page.', { url: text() });
export const READ_LISTED = form('read_page', 'Read one of the open tabs.', { tab: { type: 'integer' } });
export const READ_CONTROLS = form('read_page', 'See the buttons and fields of the open page.', {
  view: oneOf('controls'),
});
export const LIST_TABS = form('list_tabs', 'List the open tabs.');
export const OPEN = form('open_page', 'Open a web page in a new tab.', { url: text() });
export const SEARCH = form('search_web', 'Search the web.', { query: text() });
export const SUM = form('calculate', 'Calculate a math expression.', { expression: text('With + - * / ^ % sqrt()') });
export const CONVERT = form('calculate', 'Convert an amount to another currency or unit.', {
  expression: text('AMOUNT FROM to TO, such as 10 USD to EUR'),
});
export const MAIL = form('draft_email', 'Write an e-mail draft.', { to: text(), subject: text(), body: text() });
export const REMEMBER = form('remember', 'Save a fact about the user.', { text: text() });
export const LIST_TABLES = form('query_database', "List the user's tables.");
export const QUERY = form('query_database', "Answer from the user's table with one SQLite SELECT.", {
  sql: text('Use COUNT, SUM, AVG, WHERE or ORDER BY'),
});
export const DELETE_ROW = form('delete_record', 'Delete one row of a table by its id.', { table: text(), id: text() });
export const CLICK = form(ACT_TOOL, 'Click one button or link of the open page.', {
  actions: list(object({ do: oneOf('click'), name: text('Its whole text, copied from the page') }), 1),
});
export const FILL = form(ACT_TOOL, 'Fill in fields of the open page, and click its buttons.', {
  actions: list(
    object({ do: oneOf('type', 'select', 'click'), name: text('Its exact label'), value: text() }, ['do', 'name']),
    8,
  ),
});

export const weather = (inFahrenheit: boolean, forWeek: boolean): ToolSpec =>
  form('get_weather', 'Get the weather in a city.', {
    city: text(),
    ...(inFahrenheit && { unit: oneOf('fahrenheit') }),
    ...(forWeek && { days: { type: 'integer', enum: [7] } }),
  });

/** Left to itself, a small model searches for the column's name. */
export const findRows = (sought: string): ToolSpec =>
  form('search_database', "Find rows in the user's table.", {
    query: sought ? oneOf(clip(sought, LONGEST_SEARCH)) : text(),
  });

const MOST_COLUMNS = 12;

/** A small model fills every key that it sees, and goes on inventing rows until it is stopped. */
export function addRow(tables: TableInfo[]): ToolSpec {
  const columns =
    tables.length === 1 ? tables.flatMap(({ columns }) => columns.filter(({ name }) => name !== 'id')) : [];
  const cells = columns.map(({ name, type }) => [
    name,
    { type: type === 'integer' || type === 'number' ? 'number' : 'string' },
  ]);
  const isNamed = cells.length > 0 && cells.length <= MOST_COLUMNS;
  return form('save_records', 'Add a row to a table.', {
    table: tables.length > 0 ? oneOf(...tables.map(({ name }) => name)) : text(),
    rows: list(isNamed ? object(Object.fromEntries(cells), []) : { type: 'object' }, 1),
  });
}

/** Any other tool, without what is optional. One that requires nothing is shown whole. */
export function requiredOf({ parameters, ...tool }: ToolSpec): ToolSpec {
  const required = Array.isArray(parameters.required) ? parameters.required : [];
  const kept = Object.entries(parameters.properties ?? {}).filter(([name]) => required.includes(name));
  return {
    ...tool,
    parameters: kept.length > 0 ? { ...parameters, properties: Object.fromEntries(kept) } : parameters,
  };
}

import { pipeTablesIn } from '@/lib/pipe-table';
import type { PageTable } from '@/schema/tables/page-tables';

/** The tables in a document's text. Those with one header are one table that goes on across pages. */
export function tablesInText(text: string): PageTable[] {
  const tables = new Map<string, PageTable>();
  for (const [header = [], ...rows] of pipeTablesIn(text)) {
    // A first row of values is no header, and so says nothing of which table it starts.
    const isHeader = !header.some((cell) => /\d/.test(cell) && !/\p{L}{3}/u.test(cell));
    const shape = isHeader ? header.join('|') : String(header.length);
    const columns = header.map((label, place) => ({ key: `c${place}`, label: isHeader ? label : '' }));
    const table: PageTable = tables.get(shape) ?? { title: '', shape, goesOn: false, columns, rows: [] };
    for (const row of isHeader ? rows : [header, ...rows])
      table.rows.push(Object.fromEntries(row.map((cell, place) => [`c${place}`, cell])));
    tables.set(shape, table);
  }
  return [...tables.values()].filter(({ rows }) => rows.length > 0);
}

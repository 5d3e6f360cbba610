import Papa from 'papaparse';
import { standingAccess } from '@/permissions/rules';
import type { FileShelf } from '@/platform/files/shelf';
import type { Content } from '@/schema/files/files';
import { ToolError } from '@/schema/tool-error';
import { getFile, siteRules, storeFile } from '@/storage/queries';
import { allTables, eachChunk, TABLE_CHANGED } from '@/storage/tables/queries';

/** For a program to import, so with the file's own headers, and without the marks that a spreadsheet needs. */
async function asCsv(tableId: string, revision: number): Promise<Blob> {
  const table = (await allTables()).find(({ id }) => id === tableId);
  if (table?.revision !== revision) throw TABLE_CHANGED;
  const lines = (rows: unknown[][]): string => (rows.length > 0 ? `${Papa.unparse(rows)}\r\n` : '');
  const parts = [lines([table.columns.map(({ label, name }) => label || name)])];
  await eachChunk(table, ({ rows }) => parts.push(lines(rows.map((row) => row.slice(1)))));
  return new Blob(parts, { type: 'text/csv' });
}

async function contentOf(content: Content): Promise<Blob> {
  if ('tableId' in content) return asCsv(content.tableId, content.revision);
  if ('dataUrl' in content && content.dataUrl.startsWith('data:')) return (await fetch(content.dataUrl)).blob();
  const file = 'fileId' in content && (await getFile(content.fileId));
  if (!file) throw new ToolError('no_file', 'The file is no longer stored. Ask the user to attach it again.');
  return file.blob;
}

export const FILE_SHELF: FileShelf = {
  storeFile,
  contentOf,
  isDenied: async (site, tool) => standingAccess(await siteRules(), site, tool) === 'deny',
};

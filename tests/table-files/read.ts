import type { TableReading } from '@/schema/tables/files';
import { readTableFile } from '@/tables/files/read-table-file';

export async function opened(reading: TableReading) {
  if ('questions' in reading) throw new Error(`Asked: ${reading.questions[0].text}`);
  return Promise.all(
    reading.tables.map(async (table) => {
      const rows = [];
      for await (const batch of table.rows()) rows.push(...batch);
      if (rows.length !== table.rowCount) throw new Error(`${rows.length} rows, but ${table.rowCount} announced`);
      return { ...table, rows, types: table.columns.map(({ name, type }) => `${name}:${type}`) };
    }),
  );
}

export async function readAll(content, answers = {}, name = 'file.csv') {
  return opened(await readTableFile(new Blob([content]), name, answers));
}

export async function read(content, answers = {}, name = 'file.csv') {
  return (await readAll(content, answers, name))[0];
}

export async function asked(content) {
  const reading = await readTableFile(new Blob([content]), 'file.csv', {});
  if ('tables' in reading) throw new Error('Nothing was asked');
  return reading.questions;
}

/** A file whose second column holds `values`. */
export function withColumn(values, header = 'value') {
  return [`item\t${header}`, ...values.map((value, index) => `item ${index}\t${value}`)].join('\n');
}

import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import type { Answers, TableReading } from '@/schema/tables/files';
import { csvSource } from './csv';
import { excelSources } from './excel';
import { tablesOf } from './found-tables';
import { jsonSources } from './json';
import { Unanswered } from './questions';
import type { Source } from './source';
import { bytesOf } from './text';
import { t } from './words';

/** By content first, since exports often carry the wrong extension. */
async function sourcesOf(file: Blob, name: string, answers: Answers): Promise<Source[]> {
  const start = String.fromCharCode(...(await bytesOf(file, 0, 256)));
  if (start.startsWith('PK\x03\x04')) return excelSources(file, name);
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    throw new Error(
      t('“{name}” is an old Excel file (.xls) or has a password. Save it as .xlsx or CSV, without a password.', {
        name,
      }),
    );
  }
  const opening = start.replace(/^\xef\xbb\xbf/, '').trimStart();
  if (/^(?:%PDF-|<(?:\?xml|!doctype|html|table|meta))/i.test(opening)) {
    throw new Error(
      t('“{name}” is a web page, XML or PDF inside. Open it in a spreadsheet and save it as .xlsx or CSV.', { name }),
    );
  }
  const json = /\.(?:json|jsonl|ndjson)$/i.test(name) || /^(?:\[\s*[[{]|\{\s*")/.test(opening);
  return json ? jsonSources(file, answers) : [csvSource(file, answers)];
}

/** `onProgress` covers this call, which reads the whole file once. A table's `rows` read it a second time. */
export async function readTableFile(
  file: Blob,
  name: string,
  answers: Answers,
  onProgress?: (share: number) => void,
): Promise<TableReading> {
  if (file.size > MAX_DOCUMENT_BYTES) {
    throw new Error(
      t('“{name}” is over the limit of {limit} MB. Split it into smaller files.', {
        name,
        limit: MAX_DOCUMENT_BYTES / 2 ** 20,
      }),
    );
  }
  try {
    return await tablesOf(name, await sourcesOf(file, name, answers), answers, onProgress);
  } catch (error) {
    if (error instanceof Unanswered) return { questions: [error.question] };
    throw error;
  }
}

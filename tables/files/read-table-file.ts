import { Damaged, parserFor, readXml, unpackedXmlBytes, zipParts } from '@/lib/zipped-xml';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import type { Answers, TableReading } from '@/schema/tables/files';
import { csvSource } from './csv';
import { excelSources } from './excel';
import { tablesOf } from './found-tables';
import { jsonSources } from './json';
import { MarkupTables } from './markup';
import { oldExcelSources } from './old-excel';
import { Unanswered } from './questions';
import type { Source } from './source';
import { bytesOf, textChunks } from './text';
import { t } from './words';

const MAX_UNPACKED_BYTES = 2 ** 30;

async function zippedSources(file: Blob, name: string): Promise<Source[]> {
  const parts = await zipParts(file);
  if (unpackedXmlBytes(parts) > MAX_UNPACKED_BYTES)
    throw new Error(t('“{name}” unpacks to over 1 GB. Split it, or save it as CSV.', { name }));
  if (!parts.has('content.xml')) return excelSources(parts, name);
  const tables = new MarkupTables();
  await readXml(parts.get('content.xml'), tables);
  return tables.sources();
}

async function markupSources(file: Blob, answers: Answers, isXml: boolean): Promise<Source[]> {
  const tables = new MarkupTables();
  const parser = parserFor(tables, isXml);
  for await (const [text] of textChunks(file, answers)) parser.write(text);
  parser.end();
  return tables.sources();
}

/** By content first, since exports often carry the wrong extension. */
async function sourcesOf(file: Blob, name: string, answers: Answers): Promise<Source[]> {
  const start = String.fromCharCode(...(await bytesOf(file, 0, 1024)));
  if (start.startsWith('PK\x03\x04')) return zippedSources(file, name);
  if (start.startsWith('\xd0\xcf\x11\xe0')) return oldExcelSources(file, name);
  const opening = start
    .replaceAll('\0', '')
    .replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '')
    .trimStart();
  if (opening.startsWith('%PDF-'))
    throw new Error(t('“{name}” is a PDF inside. Rename it to end in .pdf, and attach it again.', { name }));
  if (/^<(?:\?xml|!|(?:html|head|body|table|meta|style|div|h\d|p)\b)/i.test(opening))
    return markupSources(file, answers, opening.startsWith('<?xml') && !/<html/i.test(opening));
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
    return await tablesOf(name, await sourcesOf(file, name, answers), answers, onProgress, file.size);
  } catch (error) {
    if (error instanceof Unanswered) return { questions: [error.question] };
    if (error instanceof Damaged)
      throw new Error(t('The workbook is damaged or was not saved in full. Open it in Excel and save it again.'));
    throw error;
  }
}

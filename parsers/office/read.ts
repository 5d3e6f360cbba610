import { Damaged, unpackedXmlBytes, zipParts } from '@/lib/zipped-xml';
import type { PageContent } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { ToolError } from '@/schema/tool-error';
import { readOpenDocument } from './open-document';
import { DECK, readSlides } from './slides';
import { readWord } from './word';

async function textOf(blob: Blob): Promise<string> {
  const parts = await zipParts(blob);
  if (unpackedXmlBytes(parts) > MAX_DOCUMENT_BYTES)
    throw new ToolError('too_large', 'This document unpacks to over 100 MB of text. Use a smaller part of it.');
  const content = parts.get('content.xml');
  if (content) return readOpenDocument(content);
  if (parts.has(DECK)) return readSlides(parts);
  if ([...parts.keys()].some((path) => path.startsWith('word/'))) return readWord(blob);
  const message = parts.has('xl/workbook.xml')
    ? 'This is a workbook. Make it a table with save_records, or ask the user to attach it.'
    : 'This is an archive. Web pages, documents and text can be read: ask the user to unpack it.';
  throw new ToolError('unsupported_type', message);
}

/** Word, PowerPoint and OpenDocument files are all archives of XML. */
export async function readOffice({ blob }: Pick<RawDocument, 'blob'>): Promise<PageContent> {
  const text = await textOf(blob).catch((error) => {
    if (!(error instanceof Damaged)) throw error;
    throw new ToolError('unreadable', 'This document or archive is damaged or incomplete. Try another copy.');
  });
  return { title: '', text, links: [] };
}

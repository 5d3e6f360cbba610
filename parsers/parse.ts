import type { PageContent } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { ToolError } from '@/schema/tool-error';
import { decodeHtml, decodeText, refuseGarbled } from './decode';
import OfficeWorker from './office-worker?worker';
import PdfWorker from './pdf-worker?worker';
import TextWorker from './text-worker?worker';
import { inWorker } from './worker';

const MEGABYTE = 1024 * 1024;
/** HTML needs a DOM, so it is parsed on a thread that the panel shares. */
const MAX_HTML_BYTES = 10 * MEGABYTE;
const HEAD_BYTES = 1024;

function refuseOver(limit: number, { size }: Blob, what: string): void {
  if (size <= limit) return;
  const sizes = `${Math.ceil(size / MEGABYTE)} MB, and the limit is ${limit / MEGABYTE} MB`;
  throw new ToolError('too_large', `This ${what} is ${sizes}. Use a smaller part of it.`);
}

function binaryFailure(type: string): ToolError {
  const message = type.startsWith('image/')
    ? 'This is an image, which has no text to read. Look at it with view picture.'
    : `This is a binary file${type && ` (${type})`}. Web pages, PDFs, .docx, .pptx and text can be read: export it as one of those.`;
  return new ToolError('unsupported_type', message);
}

async function parseHtml({ blob, contentType, url }: RawDocument, signal: AbortSignal): Promise<PageContent> {
  refuseOver(MAX_HTML_BYTES, blob, 'web page');
  const [document, { extractContent }] = await Promise.all([decodeHtml(blob, contentType), import('@/page/extract')]);
  signal.throwIfAborted();
  if (!document) throw new ToolError('unreadable', 'This page is broken XHTML. Try another source.');
  const content = extractContent(document, url);
  refuseGarbled(content.text);
  return content;
}

async function parseByKind(raw: RawDocument, signal: AbortSignal): Promise<PageContent> {
  const type = raw.contentType.replace(/;.*/s, '').trim().toLowerCase();
  const head = await decodeText(raw.blob.slice(0, HEAD_BYTES), raw.contentType);
  if (type === 'application/pdf' || /^\s*%PDF-\d/.test(head)) return inWorker(new PdfWorker(), raw, signal);
  if (head.startsWith('PK\x03\x04')) return inWorker(new OfficeWorker(), raw, signal);
  if (type === 'text/html' || type === 'application/xhtml+xml') return parseHtml(raw, signal);
  if (!type && /^\s*<(?:!doctype html|html)/i.test(head))
    return parseHtml({ ...raw, contentType: 'text/html' }, signal);
  // By content, not by type: Windows calls a CSV file Excel, and a TypeScript file video.
  if (head.includes('\0')) throw binaryFailure(type);
  return inWorker(new TextWorker(), raw, signal);
}

function fileNameIn(url: string): string {
  const last = URL.parse(url)?.pathname.split('/').at(-1) ?? '';
  // Unlike decodeURIComponent, this never throws on a stray per cent sign.
  return new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? '';
}

export async function parse(raw: RawDocument, signal: AbortSignal): Promise<PageContent> {
  if (raw.blob.size === 0) throw new ToolError('empty', 'This is empty (0 bytes). Try another copy or source.');
  refuseOver(MAX_DOCUMENT_BYTES, raw.blob, 'file');
  const content = await parseByKind(raw, signal);
  return { ...content, title: content.title || raw.name || fileNameIn(raw.url) };
}

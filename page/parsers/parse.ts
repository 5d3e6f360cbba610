import { MAX_DOCUMENT_BYTES } from '@/schema/defaults';
import type { PageContent } from '@/schema/document';
import type { Parsed, RawDocument } from '@/schema/parsing';
import { ToolError } from '@/schema/tool-error';
import { decodeHtml, decodeText } from './decode';

const MEGABYTE = 1024 * 1024;
/** HTML needs a DOM, so it is parsed on a thread that the panel may share. */
const MAX_HTML_BYTES = 16 * MEGABYTE;
const HEAD_BYTES = 1024;
/** Past this share of undecodable characters, whole words are lost and not just accents. */
const MAX_GARBLED_SHARE = 0.1;

function refuseOver(limit: number, { size }: Blob, what: string): void {
  if (size <= limit) return;
  const sizes = `${Math.ceil(size / MEGABYTE)} MB, and the limit is ${limit / MEGABYTE} MB`;
  throw new ToolError('too_large', `This ${what} is ${sizes}. Use a smaller part of it.`);
}

function refuseGarbled(text: string): void {
  const sample = text.slice(0, 100_000);
  if (sample.split('\ufffd').length - 1 <= sample.length * MAX_GARBLED_SHARE) return;
  throw new ToolError(
    'unknown_encoding',
    'This text is not UTF-8 and does not declare its real encoding. Open it in a tab and read that, or save it as UTF-8.',
  );
}

function binaryFailure(type: string): ToolError {
  const message = type.startsWith('image/')
    ? 'This is an image, which has no text to read. It can be attached for a model that sees images.'
    : `This is a binary file${type && ` (${type})`}. Web pages, PDFs and text can be read: export it as one of those.`;
  return new ToolError('unsupported_type', message);
}

async function parseHtml({ blob, contentType, url }: RawDocument, signal: AbortSignal): Promise<PageContent> {
  refuseOver(MAX_HTML_BYTES, blob, 'web page');
  const [document, { extractContent }] = await Promise.all([
    decodeHtml(blob, contentType, signal),
    import('@/page/extract'),
  ]);
  if (!document) throw new ToolError('unreadable', 'This page is broken XHTML. Try another source.');
  const content = extractContent(document, url);
  refuseGarbled(content.text);
  return content;
}

async function parseText({ blob, contentType }: RawDocument, signal: AbortSignal): Promise<PageContent> {
  const text = await decodeText(blob, contentType, signal);
  refuseGarbled(text);
  return { title: '', text: text.replace(/\r\n?/g, '\n'), links: [] };
}

async function parsePdf(blob: Blob, signal: AbortSignal): Promise<PageContent> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./pdf-worker.ts', import.meta.url), { type: 'module' });
  // A port of our own, since pdf.js talks on the worker's.
  const { port1, port2 } = new MessageChannel();
  const parsed = await new Promise<Parsed>((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.postMessage(blob, [port2]);
  }).finally(() => worker.terminate());
  if ('failure' in parsed) throw new ToolError(parsed.failure.code, parsed.failure.message);
  return parsed.content;
}

async function parseByKind(raw: RawDocument, signal: AbortSignal): Promise<PageContent> {
  const type = raw.contentType.replace(/;.*/s, '').trim().toLowerCase();
  const head = await decodeText(raw.blob.slice(0, HEAD_BYTES), raw.contentType, signal);
  if (type === 'application/pdf' || /^\s*%PDF-\d/.test(head)) return parsePdf(raw.blob, signal);
  if (type === 'text/html' || type === 'application/xhtml+xml') return parseHtml(raw, signal);
  if (!type && /^\s*<(?:!doctype html|html)/i.test(head))
    return parseHtml({ ...raw, contentType: 'text/html' }, signal);
  // By content, not by type: Windows calls a CSV file Excel, and a TypeScript file video.
  if (head.includes('\0')) throw binaryFailure(type);
  return parseText(raw, signal);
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

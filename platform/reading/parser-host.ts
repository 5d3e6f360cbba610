import type { PageContent } from '@/schema/reading/document';
import { PARSER_CHANNEL, type RawDocument, type ToParsers } from '@/schema/reading/parsing';
import type { Painted, PictureSource } from '@/schema/reading/picture';
import { inParserPage } from './parser-job';

/** Turns a page or file into text, away from the background. Rejects with a `ToolError`, or the signal's reason. */
export function parseDocument(document: RawDocument, signal: AbortSignal): Promise<PageContent> {
  const job: ToParsers = { type: 'parse', id: crypto.randomUUID(), document };
  return inParserPage(PARSER_CHANNEL, job, signal, ({ content }: { content: PageContent }) => content);
}

export function paintPicture(source: PictureSource, signal: AbortSignal): Promise<Painted> {
  const job: ToParsers = { type: 'paint', id: crypto.randomUUID(), source };
  return inParserPage(PARSER_CHANNEL, job, signal, ({ content }: { content: Painted }) => content);
}

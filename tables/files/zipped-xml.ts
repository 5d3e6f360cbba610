import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Parser } from 'htmlparser2';
import { BYTE_ORDER_MARKS } from './text';
import { t } from './words';

/** Tag names come without their namespace prefix, which writers differ on. */
export interface XmlHandler {
  open(tag: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export function damaged(): Error {
  return new Error(t('The workbook is damaged or was not saved in full. Open it in Excel and save it again.'));
}

/** By lower-case path. Nothing is unpacked yet. */
export async function zipParts(file: Blob): Promise<Map<string, FileEntry>> {
  const entries = await new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true })
    .getEntries()
    .catch(() => Promise.reject(damaged()));
  return new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename.toLowerCase(), entry]])));
}

function local(tag: string): string {
  return tag.slice(tag.indexOf(':') + 1);
}

/** XML is UTF-8 unless it starts with the mark of UTF-16. */
function xmlDecoder(): TransformStream<Uint8Array, string> {
  let decoder: TextDecoder | undefined;
  return new TransformStream({
    transform(bytes, stream) {
      decoder ??= new TextDecoder(BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()]);
      stream.enqueue(decoder.decode(bytes, { stream: true }));
    },
  });
}

/** Unpacks a piece at a time. zip.js stops a part that outgrows its stated size. */
export async function* textOfPart(part: FileEntry): AsyncIterable<string> {
  const { readable, writable } = xmlDecoder();
  const reader = readable.getReader();
  const unpacked = part.getData(writable).then(
    () => true,
    // A failure before the first byte would leave the reader waiting.
    () =>
      reader.cancel().then(
        () => false,
        () => false,
      ),
  );
  try {
    for (;;) {
      const { value } = await reader.read().catch(() => Promise.reject(damaged()));
      if (value === undefined) break;
      yield value;
    }
    if (!(await unpacked)) throw damaged();
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

export const parserFor = (handler: XmlHandler, xmlMode = true): Parser =>
  new Parser(
    {
      onopentag: (tag, attributes) => handler.open(local(tag), attributes),
      ontext: (text) => handler.text?.(text),
      onclosetag: (tag) => handler.close?.(local(tag)),
    },
    { xmlMode },
  );

/** Yields the share done after each piece. */
export async function* streamXml(part: FileEntry, handler: XmlHandler): AsyncIterable<number> {
  const parser = parserFor(handler);
  let length = 0;
  for await (const text of textOfPart(part)) {
    parser.write(text);
    length += text.length;
    yield Math.min(1, length / part.uncompressedSize);
  }
}

export async function readXml(part: FileEntry | undefined, handler: XmlHandler): Promise<void> {
  if (part) for await (const _share of streamXml(part, handler));
}

import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Parser } from 'htmlparser2';

/** Tag names come without their namespace prefix, which writers differ on. */
export interface XmlHandler {
  open(tag: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export class Damaged extends Error {}

export const BYTE_ORDER_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** By lower-case path. Nothing is unpacked yet. */
export async function zipParts(file: Blob): Promise<Map<string, FileEntry>> {
  const entries = await new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true })
    .getEntries()
    .catch(() => Promise.reject(new Damaged()));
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
      const { value } = await reader.read().catch(() => Promise.reject(new Damaged()));
      if (value === undefined) break;
      yield value;
    }
    if (!(await unpacked)) throw new Damaged();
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

/** The attributes of every element, by tag. For the small parts only. */
export async function elementsOf(part: FileEntry | undefined): Promise<(tag: string) => Record<string, string>[]> {
  const elements: [string, Record<string, string>][] = [];
  await readXml(part, { open: (tag, attributes) => elements.push([tag, attributes]) });
  return (wanted) => elements.flatMap(([tag, attributes]) => (tag === wanted ? [attributes] : []));
}

/** The links of the part at `path`, each with its `Target` as a lower-case path from the root. */
export async function linksOf(parts: Map<string, FileEntry>, path: string): Promise<Record<string, string>[]> {
  const links = (await elementsOf(parts.get(path.replace(/[^/]*$/, '_rels/$&.rels'))))('Relationship');
  return links.map(({ Target = '', ...link }) => {
    const target = URL.canParse(Target) ? '' : new URL(Target.replaceAll('\\', '/'), `file:///${path}`).pathname;
    return { ...link, Target: decodeURI(target.slice(1).replace(/%(?![\da-f]{2})/gi, '%25')).toLowerCase() };
  });
}

export const unpackedXmlBytes = (parts: Map<string, FileEntry>): number =>
  [...parts].reduce((sum, [path, part]) => sum + (/\.(?:xml|rels)$/.test(path) ? part.uncompressedSize : 0), 0);

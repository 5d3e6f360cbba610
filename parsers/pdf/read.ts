import { getDocument, type PDFDocumentProxy, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Link, PageContent } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import { ToolError } from '@/schema/tool-error';
import { type Annotation, commentsOf, fieldRuns } from './annotations';
import { layOut } from './layout';
import type { Run } from './pieces';
import type { Table } from './table';

/** A font without a map to Unicode gives its glyphs' numbers, of which the low ones are control characters. */
const NO_LETTER = /[\p{Co}\ufffd]|(?![\t\n\r])\p{Cc}/gu;
const MOST_GARBLED = 0.08;
const GARBLED = '(The text of this page cannot be decoded. Look at it with view picture.)';

function isGarbled(runs: Run[]): boolean {
  // A lone one is a bullet or an icon.
  const text = runs.map(({ str }) => (str.trim().length > 1 ? str : '')).join('');
  return (text.match(NO_LETTER)?.length ?? 0) > text.length * MOST_GARBLED;
}

/** The pieces of a line must follow each other, so a field goes after the text at its left. */
function withFields(runs: Run[], fields: Run[]): Run[] {
  const all = [...runs];
  for (const field of fields) {
    const [x = 0, y = 0] = field.transform.slice(4);
    const level = (run: Run): boolean => Math.abs(run.transform[5] - y) < field.height * 0.7;
    const left = all.findLastIndex((run) => level(run) && run.transform[4] < x);
    const place = left >= 0 ? left + 1 : all.findIndex(level);
    const neighbour = all[left >= 0 ? left : place];
    const transform = neighbour ? field.transform.with(5, neighbour.transform[5]) : field.transform;
    const space = { ...field, str: ' ', transform };
    all.splice(place < 0 ? all.length : place, 0, space, { ...field, transform }, space);
  }
  return all;
}

const PACKAGED = import.meta.glob<string>(
  '/node_modules/pdfjs-dist/{cmaps/*.bcmap,wasm/jbig2.wasm,wasm/openjpeg.wasm}',
  {
    query: '?url&no-inline',
    import: 'default',
    eager: true,
    exhaustive: true,
  },
);

/** Gives pdf.js the character maps that many Chinese, Japanese and Korean files need, and the decoders for scans, from our own package. */
class PackagedData {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = Object.entries(PACKAGED).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!url) throw new Error(`${filename} is not packaged.`);
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
}

export async function openPdf(blob: Blob, options?: Parameters<typeof getDocument>[0]): Promise<PDFDocumentProxy> {
  try {
    return await getDocument({
      data: await blob.arrayBuffer(),
      BinaryDataFactory: PackagedData,
      useWorkerFetch: false,
      useWasm: false,
      disableFontFace: true,
      verbosity: VerbosityLevel.ERRORS,
      ...options,
    }).promise;
  } catch (error) {
    if (error instanceof Error && error.name === 'PasswordException') {
      throw new ToolError('locked_pdf', 'This PDF is locked with a password. Save an unlocked copy and attach that.');
    }
    throw new ToolError('broken_pdf', 'This PDF is damaged or incomplete. Download it again, or try another source.');
  }
}

interface Page {
  text: string;
  isReadable: boolean;
  table?: Table;
  links: Link[];
}

async function readPage(pdf: PDFDocumentProxy, number: number, earlier: Table | undefined): Promise<Page> {
  const page = await pdf.getPage(number);
  const runs = (await page.getTextContent()).items.filter((item) => 'str' in item);
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  const garbled = isGarbled(runs);
  const { text, table } = layOut(withFields(garbled ? [] : runs, fieldRuns(annotations)), earlier);
  return {
    text: [garbled && GARBLED, text, ...commentsOf(annotations)].filter(Boolean).join('\n\n'),
    isReadable: text !== '' || commentsOf(annotations).length > 0,
    table,
    links: annotations.flatMap(({ url, overlaidText }) =>
      url && /^https?:/.test(url) ? [{ url, text: overlaidText || `On page ${number}` }] : [],
    ),
  };
}

export async function readPdf({ blob }: RawDocument): Promise<PageContent> {
  const pdf = await openPdf(blob);
  const links = new Map<string, Link>();
  const pageStarts: number[] = [];
  let text = '';
  let hasText = false;
  let table: Table | undefined;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await readPage(pdf, number, table).catch(() => undefined);
    table = page?.table;
    pageStarts.push(text.length);
    text += `${page?.text ?? '(This page is damaged and could not be read.)'}\n\n`;
    hasText ||= Boolean(page?.isReadable);
    for (const link of page?.links ?? []) if (!links.has(link.url)) links.set(link.url, link);
  }
  if (!hasText) {
    throw new ToolError('no_text', 'This PDF has no text that can be read: it is probably a scan.');
  }
  const { Title } = (await pdf.getMetadata()).info as { Title?: string };
  return { title: Title?.trim() ?? '', text, links: [...links.values()], pageStarts };
}

import { getDocument, type PDFDocumentProxy, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Link, PageContent } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import { ToolError } from '@/schema/tool-error';
import { layOut } from './pdf-layout';

interface Annotation {
  url?: string;
  overlaidText?: string;
  fieldValue?: string | string[] | null;
}

const FORM_NOTICE = "(What was typed into this page's form is not read. Printing to a new PDF makes it readable.)";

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

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<{ text: string; links: Link[] }> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  const text = layOut(items.filter((item) => 'str' in item));
  const isFilledIn = annotations.some(({ fieldValue }) => fieldValue?.length && fieldValue !== 'Off');
  return {
    text: isFilledIn ? `${text}\n\n${FORM_NOTICE}` : text,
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
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await readPage(pdf, number).catch(() => undefined);
    pageStarts.push(text.length);
    text += `${page?.text ?? '(This page is damaged and could not be read.)'}\n\n`;
    hasText ||= Boolean(page?.text);
    for (const link of page?.links ?? []) if (!links.has(link.url)) links.set(link.url, link);
  }
  if (!hasText) {
    throw new ToolError('no_text', 'This PDF has no text: it is probably a scan. Look at its pages with view picture.');
  }
  const { Title } = (await pdf.getMetadata()).info as { Title?: string };
  return { title: Title?.trim() ?? '', text, links: [...links.values()], pageStarts };
}

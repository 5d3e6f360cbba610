import { largestScale } from '@/lib/picture-size';
import type { Painted } from '@/schema/reading/picture';
import { ToolError } from '@/schema/tool-error';
import { openPdf } from './read';

export type PdfPage = Omit<Painted, 'dataUrl'> & { bitmap: ImageBitmap };

/** A worker has no document, and pdf.js needs one only to make its canvases. */
const ownerDocument = { createElement: () => new OffscreenCanvas(1, 1) } as unknown as Document;

/** Its colour filters are SVG elements, so a worker goes without. */
function FilterFactory(): object {
  return new Proxy({}, { get: () => () => 'none' });
}

export async function drawPdfPage({ blob, page: number }: { blob: Blob; page: number }): Promise<PdfPage> {
  const pdf = await openPdf(blob, { ownerDocument, FilterFactory, useWasm: true, useSystemFonts: false });
  const pages = pdf.numPages;
  if (number > pages) throw new ToolError('no_such_part', `There is no page ${number}: this PDF has ${pages}.`);
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: largestScale(page.getViewport({ scale: 1 })) });
  const canvas = new OffscreenCanvas(viewport.width, viewport.height);
  // For the screen, pdf.js would wait for animation frames of a window.
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: 'print' }).promise;

  // Any field that takes text or a choice may hold a secret.
  const annotations: { fieldType?: string; rect: [number, number, number, number] }[] = await page.getAnnotations();
  const fields = annotations.filter(({ fieldType }) => fieldType === 'Tx' || fieldType === 'Ch');
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.setTransform(new DOMMatrix(viewport.transform));
  pen.fillStyle = 'white';
  for (const {
    rect: [left, bottom, right, top],
  } of fields)
    pen.fillRect(left - 1, bottom - 1, right - left + 2, top - bottom + 2);
  return { bitmap: canvas.transferToImageBitmap(), pages, hasForm: fields.length > 0 };
}

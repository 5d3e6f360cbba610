// Makes the one kind of picture that goes to a model: a JPEG of a sensible size.
import { paintedJpeg } from '@/lib/jpeg';
import { largestScale } from '@/lib/picture-size';
import type { Painted, PictureSource, Rect } from '@/schema/reading/picture';
import { ToolError } from '@/schema/tool-error';
import type { PdfPage } from './pdf/draw';
import PdfWorker from './pdf-worker?worker';
import { inWorker } from './worker';

/** Small type in a drawing is easier to read at more than its size. */
const SHARPEST = 2;
/** In CSS pixels: letters and their smoothing reach a little past their box. */
const COVER_MARGIN = 2;

function load(url: string, failure: ToolError): Promise<HTMLImageElement> {
  // Not `decode()`, which never settles in a page that is not shown.
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), {
      onload: () => resolve(image),
      onerror: () => reject(failure),
      src: url,
    });
  });
}

/** `paint` draws in the area's own units. */
function jpegOf(area: Rect, most: number, paint: (pen: CanvasRenderingContext2D) => void): string {
  const scale = Math.min(most, largestScale(area));
  return paintedJpeg(area, { scale, quality: 0.85 }, (pen) => {
    pen.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
    paint(pen);
  });
}

const whole = (image: HTMLImageElement | ImageBitmap, most: number): string =>
  jpegOf({ x: 0, y: 0, width: image.width, height: image.height }, most, (pen) =>
    pen.drawImage(image, 0, 0, image.width, image.height),
  );

const NOT_PAINTED = new ToolError(
  'unreadable',
  'The browser could not paint this. Read its text, or ask the user for a screenshot.',
);
const NO_PICTURE = new ToolError(
  'unsupported_type',
  'This is no image or PDF that the browser can open. To see a web page, open it with open_page and look at its tab.',
);

const loadSvg = (svg: string, failure: ToolError): Promise<HTMLImageElement> =>
  load(`data:image/svg+xml,${encodeURIComponent(svg)}`, failure);

async function paintFile(
  { blob, contentType, page }: Extract<PictureSource, { kind: 'file' }>,
  signal: AbortSignal,
): Promise<Painted> {
  if (contentType.startsWith('application/pdf') || /^\s*%PDF-\d/.test(await blob.slice(0, 1024).text())) {
    const { bitmap, ...about } = await inWorker<PdfPage>(new PdfWorker(), { blob, page }, signal);
    return { ...about, dataUrl: whole(bitmap, 1) };
  }
  if (contentType.startsWith('image/svg'))
    return { dataUrl: whole(await loadSvg(await blob.text(), NO_PICTURE), SHARPEST), pages: 1 };
  const bitmap = await createImageBitmap(blob).catch(() => Promise.reject(NO_PICTURE));
  return { dataUrl: whole(bitmap, 1), pages: 1 };
}

export async function paint(source: PictureSource, signal: AbortSignal): Promise<Painted> {
  if (source.kind === 'file') return paintFile(source, signal);
  if (source.kind === 'drawing') return { dataUrl: whole(await loadSvg(source.svg, NOT_PAINTED), SHARPEST), pages: 1 };
  const capture = await load(source.dataUrl, NOT_PAINTED);
  const density = capture.width / source.screenWidth;
  const dataUrl = jpegOf(source.area, density, (pen) => {
    pen.drawImage(capture, 0, 0, capture.width / density, capture.height / density);
    pen.fillStyle = 'black';
    for (const { x, y, width, height } of source.covers)
      pen.fillRect(x - COVER_MARGIN, y - COVER_MARGIN, width + 2 * COVER_MARGIN, height + 2 * COVER_MARGIN);
  });
  return { dataUrl, pages: 1 };
}

import { paintedJpeg } from '@/lib/jpeg';
import { t } from '@/lib/words';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { TABLE_ENDINGS } from '@/ui/tables/table-import';

/** Providers scale larger images down to about this, so more would only cost time. */
const MAX_IMAGE_SIDE = 1568;

const TEXT_ENDINGS = ['.txt', '.text', '.log', '.md', '.markdown', '.html', '.htm', '.vtt', '.srt'];
const OFFICE_ENDINGS = ['.docx', '.pptx', '.odt', '.odp'];

export const ACCEPTED_FILES = ['.pdf', ...OFFICE_ENDINGS, ...TABLE_ENDINGS, ...TEXT_ENDINGS, 'text/*', 'image/*'].join(
  ',',
);

export const isPdf = (name: string, type: string): boolean => type === 'application/pdf' || /\.pdf$/i.test(name);

/** Throws, in words for the user, if the file cannot be attached. */
export function kindOfFile({ name, type, size }: Pick<File, 'name' | 'type' | 'size'>): 'file' | 'image' | 'table' {
  const endsIn = (endings: string[]): boolean => endings.some((end) => name.toLowerCase().endsWith(end));
  const isTable = /^text\/(?:csv|tab-separated-values)$/.test(type) || endsIn(TABLE_ENDINGS);
  const isText = /^text\/|^application\/json$/.test(type) || endsIn(TEXT_ENDINGS);
  const isImage = type.startsWith('image/');
  if (!isTable && !isText && !isImage && !isPdf(name, type) && !endsIn(OFFICE_ENDINGS)) {
    throw new Error(
      t('Sidehand cannot read “{name}”. Save it as PDF, .docx, .pptx, CSV, Excel, text, JSON, HTML or an image.', {
        name,
      }),
    );
  }
  if (size === 0) throw new Error(t('“{name}” is empty. Choose another file.', { name }));
  if (size > MAX_DOCUMENT_BYTES) {
    throw new Error(
      t('“{name}” is over the limit of {limit} MB. Split it, or choose a smaller file.', {
        name,
        limit: MAX_DOCUMENT_BYTES / 2 ** 20,
      }),
    );
  }
  if (isTable) return 'table';
  return isImage ? 'image' : 'file';
}

/** The image as a JPEG data URL that every provider takes. Redrawing it also drops a photo's location. */
export async function scaledImage(image: Blob, name: string): Promise<string> {
  const bitmap = await createImageBitmap(image).catch(() => {
    throw new Error(t('The browser cannot open the image “{name}”. Save it as PNG or JPEG.', { name }));
  });
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(bitmap.width, bitmap.height));
  return paintedJpeg(bitmap, { scale, quality: 0.9 }, (pen) => {
    pen.drawImage(bitmap, 0, 0, pen.canvas.width, pen.canvas.height);
    bitmap.close();
  });
}

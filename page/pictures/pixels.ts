import { largestScale } from '@/lib/picture-size';

export type Media = HTMLImageElement | HTMLCanvasElement | HTMLVideoElement;

export const isMedia = (element: Element): element is Media => /^(?:img|canvas|video)$/.test(element.localName);

function naturalSize(media: Media): { width: number; height: number } {
  if ('naturalWidth' in media) return { width: media.naturalWidth, height: media.naturalHeight };
  return 'videoWidth' in media ? { width: media.videoWidth, height: media.videoHeight } : media;
}

/** What the element shows now. Nothing if it has not loaded, is blank, or came from a site that keeps its pixels. */
export function pixelsOf(media: Media): string | undefined {
  const natural = naturalSize(media);
  const shown = media.getBoundingClientRect();
  const needed = 2 * Math.max(shown.width / natural.width, shown.height / natural.height);
  const scale = Math.min(needed, largestScale(natural));
  const copy = document.createElement('canvas');
  [copy.width, copy.height] = [Math.ceil(natural.width * scale), Math.ceil(natural.height * scale)];
  const pen = copy.getContext('2d') as CanvasRenderingContext2D;
  try {
    const blank = copy.toDataURL();
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(media, 0, 0, copy.width, copy.height);
    const pixels = copy.toDataURL();
    return pixels === blank ? undefined : pixels;
  } catch {
    return undefined;
  }
}

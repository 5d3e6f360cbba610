/** A JPEG data URL of what `paint` draws on a canvas of this size, scaled to whole pixels. */
export function paintedJpeg(
  { width, height }: { width: number; height: number },
  { scale, quality }: { scale: number; quality: number },
  paint: (pen: CanvasRenderingContext2D) => void,
): string {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  // JPEG has no transparency, and would turn it black.
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = 'high';
  paint(pen);
  return canvas.toDataURL('image/jpeg', quality);
}

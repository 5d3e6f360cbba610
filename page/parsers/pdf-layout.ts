// A PDF has no paragraphs, only runs of text at positions. This puts them back together.
import type { TextItem } from 'pdfjs-dist/types/src/display/api';

export function layOut(items: TextItem[]): string {
  return items
    .map(({ str, hasEOL }) => (hasEOL ? `${str}\n` : str))
    .join('')
    .trim();
}

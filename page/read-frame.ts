import type { FrameReading } from '@/schema/document';
import { extractContent } from './extract';
import { placeOfFrame } from './frames';

export function readFrame(): FrameReading {
  return {
    ...placeOfFrame(),
    content: document.contentType === 'application/pdf' ? undefined : extractContent(document, location.href),
  };
}

import type { FrameReading } from '@/schema/reading/document';
import { extractContent } from './extract';
import { placeOfFrame } from './frames';

export function readFrame(): FrameReading {
  return {
    ...placeOfFrame(),
    content: document.contentType === 'application/pdf' ? undefined : extractContent(document, location.href),
  };
}

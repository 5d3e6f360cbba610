import type { RawDocument } from '@/schema/reading/parsing';
import { areCaptions, transcriptOf } from './captions';
import { decodeText, refuseGarbled, withCharset } from './decode';
import { answerWith } from './worker';

answerWith(async ({ blob, contentType }: RawDocument) => {
  const text = (await decodeText(blob, await withCharset(blob, contentType))).replace(/\r\n?/g, '\n');
  refuseGarbled(text);
  return { title: '', text: areCaptions(text) ? transcriptOf(text) : text, links: [] };
});

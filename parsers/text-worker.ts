import type { RawDocument } from '@/schema/reading/parsing';
import { decodeText, refuseGarbled } from './decode';
import { answerWith } from './worker';

answerWith(async ({ blob, contentType }: RawDocument) => {
  const text = await decodeText(blob, contentType);
  refuseGarbled(text);
  return { title: '', text: text.replace(/\r\n?/g, '\n'), links: [] };
});

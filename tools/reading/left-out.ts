// What the text of a page or file does not hold.
import { type Note, t } from '@/lib/words';
import type { PageDocument } from '@/schema/reading/document';

const LONGEST_ADDRESS = 300;

export const SCAN = {
  forModel: 'This PDF has no text that can be read, so this page is a picture. If you cannot see it, say so.',
  forUser: t('This PDF has no text, and is probably a scan. Ask a model that sees images to look at its pages.'),
};
const MUCH = {
  forModel: 'Much more text, such as comments, was left out: use query or view rest.',
  forUser: t('The page has much more text, such as comments. Ask about it to have that read.'),
};
const NO_CAPTIONS = t('The video’s captions could not be read. Turn them on in its player, and try again.');

export function leftOutOf({ embedded = [], leavesMuch, url }: PageDocument): Note[] {
  const unread = embedded.map(({ kind, url: address }): Note => {
    const isOwn =
      URL.parse(address)?.pathname === '/api/timedtext' && URL.parse(address)?.host === URL.parse(url)?.host;
    if (isOwn)
      return {
        forModel: 'No captions came. Ask the user to turn them on in the player, then read its tab.',
        forUser: NO_CAPTIONS,
      };
    const where = address.length <= LONGEST_ADDRESS ? address : 'an address that is too long to give';
    return {
      forModel: `Not read: ${kind === 'pdf' ? 'a PDF in the page' : "a video's captions"}, at ${where} .`,
      forUser: t('The page embeds a file that was not read: {address}', { address }),
    };
  });
  return [...unread, ...(leavesMuch ? [MUCH] : [])];
}

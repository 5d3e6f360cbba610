/** Stands where a site would, for the list of open tabs: it is granted, blocked and seen like one. */
export const TAB_LIST = 'sidehand:tabs';

/** An attached file is read and cited at this scheme followed by its id. */
export const ATTACHMENT_SCHEME = 'attachment:';

const ALPHABET = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

/** Nine letters or digits: the one shape of call id that every provider accepts. */
export function shortId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(9)), (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

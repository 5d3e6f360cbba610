// Which texts are secrets. A secret is replaced wherever it stands, so it must be one that nobody writes by chance:
// `not-needed` may be a server's key, but in a chat it is two words.

/** What a character adds to the work of guessing a text, in bits. */
const BITS = { inWord: 2, digit: 3.3, random: 5 };
/** For what the user gave as a key. `sk-no-key-required` has 30. */
const KEY_BITS = 36;
/** For any other part of an address, where words count for nothing: 12 random characters. */
const ADDRESS_BITS = 60;

const KEY_NAME = /(?:key|token|secret|auth|authorization|pass|passwd|password|signature)$|^(?:code|sig)$/i;

/** A short name with at most an ending (`python3`, `GraphQL`), or words that can be pronounced and one short number. */
function readsAsWords(piece: string): boolean {
  if (piece.length <= 12 && /^(?:[A-Z]?[a-z]+\d{0,4}|[A-Z]+|[A-Z]?[a-z]{3,}[A-Z]+)$/.test(piece)) return true;
  if (!/^\D+\d{0,4}\D*$/.test(piece)) return false;
  const words = piece.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const vowels = piece.replace(/[^aeiou]/gi, '').length;
  const isSpoken = (word: string): boolean => /^(?=.*[aeiouy])(?!.*[^aeiouy]{5}).{3,20}$/i.test(word);
  return vowels >= piece.length / 4 && words.every(isSpoken);
}

function bitsOf(text: string, bitsInWord: number): number {
  // A character that is held down, as in `sk-xxxxxxxx`, counts once.
  const pieces = text.replace(/(.)\1{3,}/g, '$1').match(/[A-Za-z\d]+/g) ?? [];
  return pieces.reduce((sum, piece) => {
    const digits = piece.replace(/\D/g, '').length;
    if (digits < piece.length && !readsAsWords(piece)) return sum + piece.length * BITS.random;
    return sum + digits * BITS.digit + (piece.length - digits) * bitsInWord;
  }, 0);
}

export const isSecret = (key: string): boolean => bitsOf(key, BITS.inWord) >= KEY_BITS;

const isRandom = (part: string): boolean => bitsOf(part, 0) >= ADDRESS_BITS;

/** A header may as well hold a title or an address, which chats must keep. A key follows its scheme, as in `Bearer …`. */
export function keysInHeader(name: string, value: string): string[] {
  const words = value.split(' ');
  return KEY_NAME.test(name) ? words.slice(-1) : words.filter(isRandom);
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * Some servers take their key in the address: a parameter that is named like one, or any part that is random.
 * Gives those keys, and the address without them. A segment of the path becomes `KEY`.
 */
export function splitAddress(address: string): { keys: string[]; rest: string } {
  const url = new URL(address);
  const keys = url.password ? [decoded(url.password)] : [];
  url.password = '';
  const segments = url.pathname.split('/').map((segment) => {
    if (!isRandom(decoded(segment))) return segment;
    keys.push(segment, decoded(segment));
    return 'KEY';
  });
  // By hand, because `searchParams` would spell the other parameters anew, and read a key's "+" as a space.
  const parameters = url.search
    .slice(1)
    .split('&')
    .filter((parameter) => {
      const [, name = '', value = ''] = /^(?:([^=]*)=(?!=*$))?(.*)$/.exec(parameter) ?? [];
      if (!KEY_NAME.test(name) && !isRandom(decoded(value))) return true;
      keys.push(value, decoded(value));
      return false;
    });
  url.pathname = segments.join('/');
  url.search = parameters.join('&');
  return { keys: [...new Set(keys)], rest: keys.length > 0 ? url.href : address };
}

// What the user typed themselves, which needs no protection from the model.
import { siteOf, typedAddress } from './sites';

// The second pattern finds an address in Chinese or Japanese, where no space ends it.
const CANDIDATES = [/[^\s<>"“”«»`]+/g, /[!#-;=?-_a-~]+/g];
const LOOKS_LIKE_ADDRESS = /^(?:https?:\/\/|localhost\b|\[[\da-f:.]+\]|[\p{L}\d-]+(?:\.[\p{L}\d-]|:\d))/iu;
const LONGEST_ADDRESS = 8192;

/** With and without the punctuation around it, since a bracket may belong to the address or to the sentence. */
function spellings(word: string): string[] {
  const opened = word.replace(/^.*\]\(|^[('*]+/, '');
  const stopped = opened.replace(/[.,;:!?'*。，]{1,8}$/, '');
  return [opened, stopped, stopped.replace(/[)\]]$/, '')];
}

export function addressesIn(text: string): string[] {
  const words = CANDIDATES.flatMap((pattern) => text.match(pattern) ?? []).filter(
    (word) => word.length <= LONGEST_ADDRESS,
  );
  return [...new Set(words.flatMap(spellings))]
    .filter((word) => LOOKS_LIKE_ADDRESS.test(word))
    .flatMap((word) => (/^https?:/i.test(word) ? [word] : [typedAddress(word), `https://${word}`, `http://${word}`]))
    .filter(siteOf);
}

const wordsOf = (text: string): string[] =>
  Array.from(new Intl.Segmenter('und', { granularity: 'word' }).segment(text.toLowerCase()), ({ segment }) => segment);

/** Each word and mark may be used only as often as it stands there, or repeating it could spell out anything. */
export function wordsMissingFrom(query: string, texts: string[]): string[] {
  const missing = wordsOf(query).filter((word) => word !== ' ');
  // Line by line, because segmenting one long string is slow.
  for (const word of texts.flatMap((text) => text.split('\n').flatMap(wordsOf))) {
    const index = missing.indexOf(word);
    if (index >= 0) missing.splice(index, 1);
  }
  return missing;
}

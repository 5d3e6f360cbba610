// tokenx aims at the average, so a part of base64, Thai or Hindi would be up to four times its size;
// it also needs seconds for a large file. These costs were fitted to o200k_base so as to err on the high side.

/** Tokens for each UTF-16 unit, from each code up to the next. */
const RANGES: [from: number, cost: number][] = [
  [0x0000, 3], // control characters, which JSON spells out
  [0x0009, 1], // tab, newline
  [0x000b, 3],
  [0x0020, 0.1],
  [0x0021, 0.8], // punctuation; letters and digits are counted by what precedes them
  [0x0080, 1.3], // accented Latin
  [0x0250, 2], // phonetics, combining marks
  [0x0370, 0.45], // Greek, Cyrillic
  [0x0460, 1.3],
  [0x0530, 0.55], // Armenian
  [0x0590, 1.5], // Hebrew vowel points
  [0x05d0, 0.55], // Hebrew, Arabic
  [0x064b, 1.2],
  [0x0700, 2],
  [0x0900, 0.55], // Devanagari, Bengali
  [0x0a00, 0.8], // Gurmukhi, Gujarati
  [0x0b00, 1.35], // Odia
  [0x0b80, 0.6], // South Indian scripts
  [0x0d80, 0.75], // Sinhala
  [0x0e00, 0.55], // Thai
  [0x0e80, 2.3], // Lao, Tibetan
  [0x1000, 0.7], // Burmese
  [0x10a0, 0.5], // Georgian
  [0x1100, 3],
  [0x1780, 0.75], // Khmer
  [0x1800, 3],
  [0x1e00, 0.8], // Vietnamese
  [0x1f00, 2],
  [0x2010, 1], // dashes, quotation marks
  [0x2030, 2], // symbols
  [0x3000, 0.85], // kana
  [0x3100, 3],
  [0x4e00, 1.2], // Han
  [0xa000, 3],
  [0xac00, 0.95], // Hangul
  [0xd800, 1.5], // each half of an emoji
  [0xe000, 3],
  [0xff00, 1.3], // full-width forms
];

const COSTS = new Float32Array(0x10000);
for (const [from, cost] of RANGES) COSTS.fill(cost, from);
for (const escaped of '"\\') COSTS[escaped.charCodeAt(0)] = 1.2;

const [OTHER, DIGIT, UPPER, VOWEL, CONSONANT] = [0, 1, 2, 3, 4];
const KINDS = new Uint8Array(128).fill(DIGIT, 0x30, 0x3a).fill(UPPER, 0x41, 0x5b).fill(CONSONANT, 0x61, 0x7b);
for (const vowel of 'aeiouy') KINDS[vowel.charCodeAt(0)] = VOWEL;

/** An estimate of what text costs inside a JSON result. */
export function countTokens(text: string): number {
  let tokens = 0;
  let previous = OTHER;
  let wordLength = 0;
  let consonants = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const kind = code < 128 ? (KINDS[code] as number) : OTHER;
    consonants = kind === CONSONANT ? consonants + 1 : 0;
    if (kind === OTHER) {
      tokens += COSTS[code] as number;
    } else if (kind === DIGIT) {
      // A space does not join the number after it, as it does a word.
      if (previous !== DIGIT) wordLength = 0;
      if (wordLength++ % 3 === 0) tokens += text.charCodeAt(index - 1) === 32 ? 2 : 1;
    } else if (previous <= DIGIT || (kind === UPPER && previous !== UPPER)) {
      tokens += previous === OTHER ? 0.95 : 1.3;
      wordLength = 1;
    } else {
      wordLength++;
      if (kind === UPPER || consonants > 2) tokens += 0.58;
      else if (wordLength > 3) tokens += wordLength > 12 ? 0.5 : 0.25;
    }
    previous = kind;
  }
  return tokens;
}

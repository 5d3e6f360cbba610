import { t } from '@/lib/words';
import { ambiguous } from './refusals';

const DATES = t('Dates cannot be calculated with. To subtract, put spaces around the minus sign.');
/** Before Unicode normalisation, which would turn 2² into 22 and 1½ into 11/2. */
function spellOutSmallFigures(text: string): string {
  return text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (exponent) => `^(${exponent})`)
    .replace(/(?:(\d+)\s*)?([¼-¾⅐-⅞])/g, (_, units = '0', fraction) => `(${units}+${fraction})`)
    .replace(/[º˚]/g, '°');
}

/** The zeros of the decimal digits that normalisation leaves alone: Arabic, Persian, Devanagari, Bengali, Thai. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  const zero = ZEROS.find((each) => code >= each && code < each + 10);
  return zero ? String(code - zero) : digit;
}

const SPELLINGS: [RegExp, string][] = [
  [/\p{Cf}/gu, ''],
  [/\s+/g, ' '],
  [/^ ?=|= ?\?? ?$|\? ?$/g, ''],
  [/[−\p{Pd}]/gu, '-'],
  [/[×✕✖∗·⋅∙]/g, '*'],
  [/[÷∕⁄]/g, '/'],
  [/\*\*/g, '^'],
  [/[’‘ʼ′]/g, "'"],
  [/''|[”“]/g, '"'],
  [/[。٫]/g, '.'],
  [/٬/g, "'"],
  // Decimals in groups, as in 0.000 001.
  [/(?<=(?<![\d.])0\.(?:\d{3} )*\d{3}) (?=\d{3}(?!\d))/g, ''],
  [/π/g, ' pi '],
  [/\bmath\./gi, ''],
  [/(?:° ?|\bdeg(?:rees?)? )(?:[cс]|celsius)(?!\p{L})/giu, ' degC'],
  [/(?:° ?|\bdeg(?:rees?)? )(?:f|fahrenheit)\b/gi, ' degF'],
  [/°K\b/g, ' K'],
  [/°/g, ' deg '],
  [/\bfl\.? oz\b/gi, 'floz'],
  [/\b(?:sq\.?|square) (?!in\b)([a-z]+)/gi, '$1^2'],
  [/\b(?:sq\.?|square) in\b/gi, 'inch^2'],
  [/\bcubic ([a-z]+)/gi, '$1^3'],
  [/(?<![\d'])(\d+)' ?(\d+(?:\.\d+)?)"/g, '$1 ft $2 inch'],
  // An x between operands, but not the one in 0x1F.
  [/(?<=[\d)%])(?<!(?:^|[^\d.,])0)[xх](?= ?[\d(.])|(?<= )[xх](?= ?[\d(.\p{Sc}-])/giu, '*'],
  // A list as a function's only argument is its arguments.
  [/\( ?\[([^[\]]*)\] ?\)/g, '($1)'],
  [/[[{]/g, '('],
  [/[\]}]/g, ')'],
];

/** One spelling for each digit, operator and kind of space. */
export function normalise(typed: string): string {
  const digits = spellOutSmallFigures(typed)
    .normalize('NFKC')
    .replace(/\p{Nd}/gu, asciiDigit);
  const text = SPELLINGS.reduce((result, [pattern, spelling]) => result.replace(pattern, spelling), digits).trim();
  const date = /\b\d{4}-(?:0\d-[0-3]\d|1[0-2]-[0-3]\d)\b/.exec(text)?.[0];
  if (date) throw ambiguous(date, 'spaces around a minus sign; dates are not supported', DATES);
  return text;
}

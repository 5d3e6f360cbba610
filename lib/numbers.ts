// Numbers as people write them, with their signs, separators and currencies.

/** Text, or a number that has been read already. */
type Written = string | { value: number; unit: string };

export type DecimalMark = 'point' | 'comma';

/** What a cell is worth under each decimal mark: NaN where it cannot be read that way. */
export interface NumberReading extends Record<DecimalMark, number> {
  unit: string;
}

const MISSING = /^(?:[-–—?.]+|n\/?a|n\.[ad]\.?|k\.\s?a\.|null|nil|none|nan|undefined|missing|\\N|#[a-z/0]+[!?]?)$/i;
const INTEGER = /^-?(?:0|[1-9]\d{0,14})$/;
const CENTS = /^-?(?:0|[1-9]\d{0,12})\.\d\d?$/;
/** Leading zeros, more digits than a double holds, a phone number, an IP address. */
const CODE = /^(?:0\d+|-?\d{16,}|\+\d[\d ]{7,}|(?:(?:1\d\d|2[0-4]\d|25[0-5])\.){3}[12]\d\d)$/;
const EXPONENT = /^[-+]?\d(?:[.,]\d+e[-+]?|e[-+])\d{1,3}$/i;
const PARTS = /^([^\d]*?)([.,]?\d(?:[\d.,' ]*\d)?)([^\d]*)$/;
const RAISED = /^([^\d⁰¹²³⁴-⁹]*)([\d.,' ]*)([⁰¹²³⁴-⁹]+)(\D*)$/;
const DIGITS = {
  point: /^(?:0|[1-9]\d*|[1-9]\d{0,2}([,' ])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.\d+)?$/,
  comma: /^(?:0|[1-9]\d*|[1-9]\d{0,2}([.' ])(?:\d{3}\1)*\d{3})?(?:,\d+)?$/,
};
const SIGN =
  /^(?:%|[A-Z]{0,3}\p{Sc}[A-Z]{0,2}|kr\.?|zł|Kč|Ft|lei|лв\.?|руб\.?|р\.|грн\.?|S?Fr\.?|Rs\.?|Rp|RM|RMB|TL|元|円|원)$/u;
/** Those in real use: the full list has codes such as ALL and TOP, which are also words and parts of product codes. */
const CODES = new Set(Intl.supportedValuesOf('currency').filter((code) => !/^(?:ALL|TOP|CUP|BOX|X[BTX].)$/.test(code)));
const SAME_CURRENCY: Record<string, string> = {
  $: 'USD',
  US$: 'USD',
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₽': 'RUB',
  '₩': 'KRW',
  zł: 'PLN',
};

export function isMissing(cell: Written): boolean {
  return typeof cell === 'string' && (cell === '' || MISSING.test(cell));
}

export function isCode(cell: Written): boolean {
  return typeof cell === 'string' && CODE.test(cell);
}

export function isUnit(text: string): boolean {
  return SIGN.test(text) || CODES.has(text);
}

/** The same for a currency's sign and its code. */
export function unitKey(unit: string): string {
  return SAME_CURRENCY[unit] ?? unit;
}

function worth(digits: string, mark: DecimalMark): number {
  if (!DIGITS[mark].test(digits)) return Number.NaN;
  const value = Number(
    mark === 'point' ? digits.replace(/[,' ]/g, '') : digits.replace(/[.' ]/g, '').replace(',', '.'),
  );
  return value > Number.MAX_SAFE_INTEGER ? Number.NaN : value;
}

/** Raised digits are a price's cents or a footnote's mark. Nothing where they could be either, or a power. */
function withoutRaised(cell: string): string | undefined {
  const [, before, digits = '', raised = '', after] = RAISED.exec(cell) ?? [];
  if (!raised) return cell;
  const hasFraction = /[.,]\d\d?$/.test(digits);
  if (raised.length === 2 && !hasFraction && isUnit(`${before}${after}`.replace(/[-+()\s]/g, '')))
    return `${before}${digits.replace(/\D/g, '')}.${raised.normalize('NFKC')}${after}`;
  return hasFraction || (raised.length === 1 && digits !== '10') ? `${before}${digits}${after}` : undefined;
}

function readDressed(cell: string): NumberReading | undefined {
  const text = (withoutRaised(cell) ?? '')
    .replace(/[*†‡]+$/, '')
    .normalize('NFKC')
    .replace(/[\u200e\u200f]/g, '')
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .replace(/(\d)[.,]-(?=$| )/, '$1');
  const [, before = '', digits, after = ''] = PARTS.exec(text) ?? [];
  // INV-1042 is a code, even where the letters happen to be a currency's.
  if (digits === undefined || /^[A-Z]{3}-$/.test(before)) return undefined;
  const signs = (before + after).replace(/[^-+()]/g, '');
  const negative = signs === '-' || (signs === '()' && before.includes('(') && after.includes(')'));
  if (!negative && signs !== '' && !(signs === '+' && before.includes('+'))) return undefined;
  const units = [before, after].map((side) => side.replace(/[-+() ]/g, '')).filter(Boolean);
  if (!units.every(isUnit)) return undefined;
  const [point, comma] = [worth(digits, 'point'), worth(digits, 'comma')];
  if (Number.isNaN(point) && Number.isNaN(comma)) return undefined;
  // Of "$5 CAD", the code says more.
  const unit = units.find((each) => CODES.has(each)) ?? units[0] ?? '';
  return negative ? { point: 0 - point, comma: 0 - comma, unit } : { point, comma, unit };
}

export function readNumber(cell: Written): NumberReading | undefined {
  if (typeof cell !== 'string') return { point: cell.value, comma: cell.value, unit: cell.unit };
  if (INTEGER.test(cell)) {
    const value = Number(cell) || 0;
    return { point: value, comma: value, unit: '' };
  }
  if (CENTS.test(cell)) return { point: Number(cell) || 0, comma: Number.NaN, unit: '' };
  if (cell.length > 60 || CODE.test(cell)) return undefined;
  if (!EXPONENT.test(cell)) return readDressed(cell);
  const value = Number(cell.replace(',', '.'));
  return Number.isFinite(value) ? { point: value, comma: value, unit: '' } : undefined;
}

export function isAmbiguous({ point, comma }: NumberReading): boolean {
  return point !== comma && !Number.isNaN(point) && !Number.isNaN(comma);
}

/** `mark` matters only where the cell can be read both ways. */
export function valueUnder(reading: NumberReading, mark: DecimalMark): number {
  if (!Number.isNaN(reading[mark])) return reading[mark];
  return mark === 'point' ? reading.comma : reading.point;
}

/** The fewest decimal places, `atLeast` or more, that write `value` exactly. */
export function decimalsOf(value: number, atLeast = 0): number {
  const scale = 10 ** atLeast;
  if (Math.round(value * scale) / scale === value) return atLeast;
  const [digits = '', exponent] = value.toExponential().split('e');
  return Math.max(atLeast, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
}

// Which of a number's marks group its digits and which starts its decimals.
import { outOfRange } from './real';
import { eitherOr, invalid } from './refusals';

/** Digits with any marks between them. A space counts only before a group of exactly three. */
export const NUMBER = /(?:\d{1,3}(?: \d{3}(?!\d))+|\d+|(?=\.\d))(?:[.,'_]\d+)*(?:\.(?![\d.]))?(?:[eE][+-]?\d+)?/;

const GROUPED = /^[1-9]\d{0,2}(?:([ .,'_])\d{3})(?:\1\d{3})*$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;
/** 1,280 and 1.280: over a thousand in one half of the world, and under two in the other. */
const TWO_WAYS = /^[1-9]\d{0,2}[.,]\d{3}$/;

export type DecimalMark = '.' | ',';

function readWith(mark: DecimalMark, typed: string): string | undefined {
  const [, digits = '', exponent = ''] = /^(.*?)\.?([eE].*)?$/.exec(typed) ?? [];
  const [units = '', decimals = '0', extra] = digits.split(mark);
  if (extra !== undefined || !/^\d+$/.test(decimals) || !(/^\d*$/.test(units) || GROUPED.test(units))) return undefined;
  return `${units.replace(/\D/g, '') || 0}.${decimals}${exponent}`;
}

export const hasCommaGroups = (typed: string): boolean => typed.includes(',') && readWith('.', typed) !== undefined;

/** The decimal mark that a number proves its writer to use. */
export function markShownBy(typed: string): DecimalMark | undefined {
  const [point, comma] = [readWith('.', typed), readWith(',', typed)];
  if (point && !comma) return '.';
  return comma && !point ? ',' : undefined;
}

/**
 * The number in plain notation. `shown` are the marks that the expression's other numbers prove. Where none does,
 * a point is decimal and a comma groups, as models write them, unless the user's language has it the other way.
 */
export function readNumber(typed: string, shown: Set<DecimalMark | undefined>, language: string): string {
  // A far longer exponent would be read as zero or infinity.
  if (/e[+-]?0*[1-9]\d{5}/i.test(typed)) throw outOfRange();
  if (TWO_WAYS.test(typed)) {
    const local = (1_000_000.5).toLocaleString(language);
    const readsOtherwise = typed.includes(',') ? local.endsWith(',5') : local.startsWith('1.');
    if (shown.has(',') || (readsOtherwise && !shown.has('.'))) {
      throw eitherOr(typed, typed.replace(/\D/, ''), `${typed.replace(',', '.')}0`);
    }
  }
  const number = readWith('.', typed) ?? readWith(',', typed);
  if (!number) throw invalid(`"${typed}" is not a number. Write numbers like 1280.5, and lists like sum(1, 2, 3).`);
  return number;
}

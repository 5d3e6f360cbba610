import { type DecimalMark, isMissing, isUnit, valueUnder } from '@/lib/numbers';
import { readAmount } from './amounts';
import { kindOf } from './kinds';
import type { Profile } from './profile';
import type { Row } from './source';

const WORDS =
  '(?:grand |sub[- ]?|sous-)?(?:totals?|totaux|totale[sn]?|totaal|totalt)(?: général| general| geral)?|sum|summa|suma|soma|(?:zwischen|gesamt|end)?summe|gesamt(?:betrag|ergebnis)?|insgesamt|razem|celkem|összesen|yhteensä|i alt|(?:genel )?toplam|итого?|всего|разом|[合总總小][计計]|総計|합계|총계|المجموع|الإجمالي';
const LABEL = new RegExp(`^(?:${WORDS}) ?[:：]?$`, 'iu');
/** "Total due" and "North Total", but also "Total Energies": these count only when the numbers agree. */
const LOOSE_LABEL = new RegExp(`^(?:${WORDS})[ :]|[ \\p{sc=Han}](?:${WORDS})[:：]?$`, 'iu');
const STATISTICS = 'average|avg|mean|median|count|durchschnitt|mittelwert|moyenne|promedio|среднее|平均';
const STATISTIC = new RegExp(`^(?:${STATISTICS}):?$`, 'i');
const HINT = new RegExp(`${WORDS}|${STATISTICS}`, 'i');
const MARKS: DecimalMark[] = ['point', 'comma'];

export type Verdict = 'total' | 'unsure' | 'data';

/** Tells totals from data by their label, their empty cells, and the sums of the rows above them. */
export class Totals {
  /** Each column's sums as they stood at the latest total, where a subtotal starts from. */
  private marked: Record<DecimalMark, number>[] = [];
  private markedRows = -1;

  constructor(private readonly profiles: Profile[]) {}

  /** `rows` have been profiled so far. */
  judge(row: Row, rows: number, last: boolean): Verdict {
    const key = this.profiles.findIndex(({ filled }) => filled === rows);
    const labelled = row.cells.some((cell) => typeof cell === 'string' && HINT.test(cell));
    if (!last && !labelled && row.cells[key] !== '') return 'data';
    const verdict = this.weigh(row, rows, last);
    if (verdict !== 'data') {
      this.marked = this.profiles.map(({ sum }) => ({ ...sum }));
      this.markedRows = rows;
    }
    return verdict;
  }

  /** Notes which columns a row that was set aside as a total has summed. */
  noteSums({ cells }: Row): void {
    for (const [index, profile] of this.profiles.entries())
      profile.isSummed ||= Math.abs((readAmount(cells[index] ?? '')?.point ?? Number.NaN) - profile.sum.point) < 1e-6;
  }

  private weigh(row: Row, rows: number, last: boolean): Verdict {
    const agreement = this.agreement(row);
    if (agreement.length === 0) return 'data';
    const words = row.cells.filter(
      (cell): cell is string => !isMissing(cell) && !readAmount(cell) && !isUnit(String(cell)),
    );
    const [word = '', second] = words;
    const addsUp = agreement.includes(true);
    const hasGaps = this.profiles.some(
      ({ filled, missing }, index) => filled - missing === rows && isMissing(row.cells[index] ?? ''),
    );
    // In any language, a total has its label where every other row has a date.
    const displacesDate = this.profiles.some(
      ({ dates }, index) => rows > 1 && dates === rows && kindOf(row.cells[index]) === 'word',
    );
    // Any value is the sum of one equal value above it.
    const sumsSeveral = addsUp && rows - Math.max(0, this.markedRows) !== 1;

    if (words.some((each) => LABEL.test(each))) {
      if (second) return sumsSeveral || hasGaps ? 'unsure' : 'data';
      return sumsSeveral || (addsUp && (hasGaps || last)) ? 'total' : 'unsure';
    }
    if (second) return last && sumsSeveral && hasGaps ? 'unsure' : 'data';
    if (STATISTIC.test(word) && (hasGaps || rows === this.markedRows)) return 'unsure';
    if (LOOSE_LABEL.test(word)) {
      if ((addsUp || displacesDate) && hasGaps) return 'total';
      if (sumsSeveral || hasGaps) return 'unsure';
    }
    if (!sumsSeveral) return displacesDate && hasGaps ? 'unsure' : 'data';
    if (hasGaps) return last && !word && rows > 2 ? 'total' : 'unsure';
    return last && rows > 2 && !agreement.includes(false) ? 'unsure' : 'data';
  }

  /** For each number in the row, whether it is its column's sum, from the top or from the latest total. */
  private agreement(row: Row): boolean[] {
    return row.cells.flatMap((cell, index) => {
      const reading = readAmount(cell);
      const profile = this.profiles[index];
      if (!reading || !profile || reading.point === 0) return [];
      return MARKS.some((mark) => {
        const sums = [profile.sum[mark], profile.sum[mark] - (this.marked[index]?.[mark] ?? 0)];
        const value = valueUnder(reading, mark);
        // A spreadsheet adds unrounded values, so its total can be a cent off.
        const slack = Math.abs(value) * 1e-9 + (profile.decimals[mark] > 1 ? 10 ** -profile.decimals[mark] : 0);
        return sums.some((sum) => Math.abs(sum - value) <= slack);
      });
    });
  }
}

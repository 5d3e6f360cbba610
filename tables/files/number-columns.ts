import { type DecimalMark, unitKey, valueUnder } from '@/lib/numbers';
import type { Column } from '@/schema/tables/tables';
import { HOURS, readAmount } from './amounts';
import { identifier } from './names';
import { about, asText, type Context, type Field, type Plan } from './plan';
import { t } from './words';

const SURE_PLACES = 15;
const DURATION_HEADER =
  /(?:^|_)(?:hours|hrs|duration|elapsed|worked|spent|overtime|stunden|dauer|heures|horas|часы|часов)(?:_|$)|时长|工时/;
const HOURS_HEADER = /(?:^|_)(?:hours|hrs|worked|overtime|stunden|heures|horas|часы|часов)(?:_|$)|工时/;

function markChoice(mark: DecimalMark, value: number): string {
  const meaning =
    Math.abs(value) >= 1000
      ? t('Thousands: {value}', { value })
      : t('Decimals: about {value}', { value: Math.round(value) });
  return `${meaning} (${mark === 'point' ? t('the decimal mark is a point') : t('the decimal mark is a comma')})`;
}

function decimalMark(field: Field, { profiles, ask }: Context): DecimalMark {
  const { marks, ambiguousNumber } = field.profile;
  const reading = ambiguousNumber && readAmount(ambiguousNumber.cell);
  if (!reading) return 'point';
  const numeric = profiles.filter((profile) => profile.holdsValues);
  const [mark, rival] = marks.size > 0 ? marks : new Set(numeric.flatMap((profile) => [...profile.marks]));
  if (mark && !rival) return mark;
  return ask(
    marks.size > 0 ? `decimal:${field.name}` : 'decimal',
    t(
      '{column} has {cell} in row {row}, whose mark could stand for thousands or for decimals. Which is it?',
      about(field, ambiguousNumber),
    ),
    (['point', 'comma'] as const).map((each) => [each, markChoice(each, reading[each])]),
  );
}

/** Whether "7:30" is a length of time, and how many hours each of its first part's units is. Nothing for a time of day. */
function clockScale(field: Field, { ask }: Context): number | undefined {
  const { name, profile } = field;
  const { clocks, numbers, shortClock, least, most, isSummed } = profile;
  if (clocks === numbers && least >= 0 && most <= 24 && !isSummed && !DURATION_HEADER.test(name)) return undefined;
  if (!shortClock || clocks < numbers || HOURS_HEADER.test(name)) return 1;
  const answer = ask(`clock:${name}`, t('{column} has {cell} in row {row}. What is that?', about(field, shortClock)), [
    ['hours', t('Hours and minutes')],
    ['minutes', t('Minutes and seconds')],
    ['text', t('No length of time')],
  ]);
  return { hours: 1, minutes: 1 / 60, text: undefined }[answer];
}

/** Where only credits are marked, as on a card's statement, they count against the amounts that are not. */
function creditSign(field: Field, { notes }: Context): number {
  const { numbers, sides } = field.profile;
  const againstBare = sides.debit === 0 && sides.credit < numbers;
  if (sides.debit > 0) notes.push(t('Amounts of {column} that are marked DR are negative.', about(field)));
  else if (sides.credit > 0 && againstBare)
    notes.push(t('Amounts of {column} that are marked CR are negative.', about(field)));
  return againstBare ? -1 : 1;
}

export function asNumbers(field: Field, context: Context): Plan[] {
  const { name, label, index, profile } = field;
  const scale = profile.clocks > 0 ? clockScale(field, context) : 1;
  if (!scale) return [asText(field)];
  if (profile.units.has(HOURS)) context.notes.push(t('{column} is in hours: 1:30 is 1.5.', about(field)));
  const credit = creditSign(field, context);
  const mark = decimalMark(field, context);
  const decimals = scale < 1 ? SURE_PLACES : profile.decimals[mark];
  const whole = decimals === 0 && Math.max(profile.most, -profile.least) <= Number.MAX_SAFE_INTEGER;
  const plan = (column: Pick<Column, 'name' | 'label'>, unit: string | undefined, only?: string): Plan => ({
    column: { ...column, type: whole ? 'integer' : 'number', ...(unit && { unit }), ...(!whole && { decimals }) },
    index,
    convert(cell) {
      const reading = readAmount(cell);
      if (!reading || (only !== undefined && unitKey(reading.unit) !== only)) return null;
      return valueUnder(reading, mark) * (reading.clock === 2 ? scale : reading.side === 'credit' ? credit : 1) + 0;
    },
  });
  const units = [...profile.units.values()].filter(Boolean);
  // Spreadsheets often put a currency on the first row only, but 5% beside 0.05 is two scales.
  const mixed = units.length > 1 || (units[0] === '%' && profile.units.has(''));
  if (!mixed) return [plan({ name, label }, units[0])];
  context.notes.push(
    t('{column} mixes units ({units}), so it stays text and each unit has a column.', {
      ...about(field),
      units: units.join(', '),
    }),
  );
  const parts = [...profile.units].map(([key, unit]) => {
    const part = { name: `${name}_${identifier(key, 'other')}`, label: `${label || name} (${unit || 'no unit'})` };
    return plan(part, unit, key);
  });
  return [asText(field), ...parts];
}

import { compactDate, DATE_ORDERS, type DateOrder, dateCell, readDate, serialDate } from '@/lib/dates';
import { readNumber, valueUnder } from '@/lib/numbers';
import type { Cell } from '@/schema/tables/tables';
import { namesId } from './names';
import { about, asText, type Context, type Field, type Plan } from './plan';
import type { Profile } from './profile';
import { type Raw, textOf } from './source';
import { language, t } from './words';

const DATE_HEADER =
  /^(?!.*(?:^|_)to_date$)(?:.*_)?(?:date|\p{L}*datum|fecha|дата|\p{L}*日期|\p{L}*日付)$|^(?:date|fecha|дата)_/u;
/** The years 1950 to 2099 as a spreadsheet counts days. */
const SERIALS = { least: 18_264, most: 73_050 };

function possibleOrders({ against, years }: Profile): DateOrder[] {
  const orders = DATE_ORDERS.filter((order) => !against[order]);
  // Nearly any 08/01/26 could have its year first, so that counts only where it brings the dates closer together.
  const closer = orders.every((order) => order === 'ymd' || years.ymd.size < years[order].size);
  return closer ? orders : orders.filter((order) => order !== 'ymd');
}

function orderChoice(order: DateOrder, day: string | undefined): string {
  const date = new Date(day ?? 0).toLocaleDateString(language(), { dateStyle: 'long', timeZone: 'UTC' });
  if (order === 'dmy') return t('Day first: {date}', { date });
  return order === 'mdy' ? t('Month first: {date}', { date }) : t('Year first: {date}', { date });
}

/** Between points the day comes first, except in files that write their money as Americans do. */
function putsDayFirst({ header, profiles }: Context): boolean {
  if (profiles.some(({ marks, holdsValues }) => holdsValues && marks.has('comma'))) return true;
  const units = profiles.flatMap((profile) => [...profile.units.keys(), ...profile.spellings].map(textOf));
  return ![...header, ...units].some((text) => /\$|\bUSD\b/i.test(text));
}

function dateOrder(field: Field, context: Context): DateOrder | undefined {
  const { profiles, ask } = context;
  const { openDate } = field.profile;
  if (!openDate) return 'ymd';
  const orders = possibleOrders(field.profile);
  if (new Set(orders.map((order) => openDate.reading[order])).size <= 1) return orders[0];
  const others = profiles.filter((profile) => profile.openDate && profile.holdsValues).map(possibleOrders);
  const [proven, rival] = new Set(others.filter((each) => each.length === 1).flat());
  if (proven && !rival && orders.includes(proven)) return proven;
  if (!orders.includes('ymd') && /^\d+\./.test(textOf(openDate.cell)) && putsDayFirst(context)) return 'dmy';
  return ask(
    rival || orders.includes('ymd') ? `dates:${field.name}` : 'dates',
    t(
      '{column} has {cell} in row {row}, and nothing in the file shows whether the day or the month comes first. Which date is it?',
      about(field, openDate),
    ),
    orders.map((order) => [order, orderChoice(order, openDate.reading[order])]),
  );
}

export function asDates(field: Field, context: Context): Plan {
  const { name, label, index, profile } = field;
  const order = dateOrder(field, context);
  if (!order) {
    const clash = [profile.against.mdy, profile.against.dmy].flatMap((example) =>
      example ? t('{cell} in row {row}', about(field, example)) : [],
    );
    context.notes.push(
      t('{column} stays text: {cells} put day and month in different orders.', {
        ...about(field),
        cells: new Intl.ListFormat(language()).format(clash),
      }),
    );
    return asText(field);
  }
  if (profile.shortYear) context.notes.push(t('Two-digit years in {column} were read as 1950 to 2049.', about(field)));
  const type = profile.hasTime ? 'datetime' : 'date';
  const convert = (cell: Raw): Cell => {
    const reading = readDate(cell);
    const day = reading?.[order];
    return day ? dateCell(day, reading.time, type) : null;
  };
  return { column: { name, label, type }, index, convert };
}

function holdsSerials({ name, profile }: Field): boolean {
  const bare = ![...profile.units.keys()].some(Boolean) && !profile.ambiguousNumber;
  return bare && DATE_HEADER.test(name) && profile.least >= SERIALS.least && profile.most <= SERIALS.most;
}

function asSerialDates(field: Field, { notes }: Context): Plan {
  const { name, label, index, profile } = field;
  notes.push(
    t('{column} counts days as spreadsheets do: {days} was read as {date}.', {
      ...about(field),
      days: profile.least,
      date: serialDate(profile.least) ?? '',
    }),
  );
  const type = profile.decimals.point > 0 ? 'datetime' : 'date';
  const convert = (cell: Raw): Cell => {
    const reading = readNumber(cell);
    const text = reading && serialDate(valueUnder(reading, 'point'));
    return text ? dateCell(text.slice(0, 10), text.slice(10), type) : null;
  };
  return { column: { name, label, type }, index, convert };
}

/** So many numbers are hardly all real days by chance. */
const SURELY_DAYS = 3;

function holdsCompactDates(field: Field, { ask }: Context): boolean {
  const { name, profile } = field;
  if (profile.compactDates < profile.numbers || [...profile.units.keys()].some(Boolean)) return false;
  if (DATE_HEADER.test(name)) return true;
  if (namesId(name)) return false;
  if (profile.least < profile.most && profile.numbers >= SURELY_DAYS) return true;
  const text = t('{column} has {cell} in row {row}. What is that?', about(field, profile.firstNumber));
  const answer = ask(`compact:${name}`, text, [
    ['date', t('A date')],
    ['number', t('A number')],
  ]);
  return answer === 'date';
}

/** Nothing, unless the column's numbers stand for dates. */
export function numbersAsDates(field: Field, context: Context): Plan | undefined {
  if (holdsSerials(field)) return asSerialDates(field, context);
  if (!holdsCompactDates(field, context)) return undefined;
  const { name, label, index, profile } = field;
  const date = compactDate(profile.least) ?? '';
  context.notes.push(
    t('{column} holds dates: {number} was read as {date}.', { ...about(field), number: profile.least, date }),
  );
  const convert = (cell: Raw): Cell => compactDate(readNumber(cell)?.point ?? 0) ?? null;
  return { column: { name, label, type: 'date' }, index, convert };
}

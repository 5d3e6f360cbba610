import { DATE_ORDERS, type DateOrder, dateCell, readDate, serialDate } from '@/lib/dates';
import { type DecimalMark, readNumber, unitKey, valueUnder } from '@/lib/numbers';
import type { Cell, Column } from '@/schema/tables/tables';
import { identifier, uniqueNames } from './names';
import type { Example, Profile } from './profile';
import type { Ask } from './questions';
import { type Raw, shown, textOf } from './source';
import { language, t } from './words';

/** A column of the result, and how to make its cells from those at `index` in the file. */
export interface Plan {
  column: Column;
  index: number;
  convert: (cell: Raw) => Cell;
}

interface Context {
  profiles: Profile[];
  ask: Ask;
  notes: string[];
}

interface Field extends Pick<Column, 'name' | 'label'> {
  index: number;
  profile: Profile;
}

const CODE_HEADER =
  /(?:^|_)(?:zip|zip_?code|post(?:al)?_?code|plz|(?:tele)?phone|tel|telefon|teléfono|téléphone|телефон|电话|fax|iban|isbn|ean|upc|gtin|barcode|version)(?:_?(?:number|no|nr|\d+))?$/;
const ID_HEADER = /id$|(?:^|_)(?:no|nr|number|code|account|card|sku|ref|reference|tracking|mobile)$/;
const LONG_ID = 1e9;
const DATE_HEADER = /^(?!.*(?:^|_)to_date$)(?:.*_)?(?:date|\p{L}*datum|fecha|дата|日期|日付)$|^(?:date|fecha|дата)_/u;
/** The years 1950 to 2099 as a spreadsheet counts days. */
const SERIALS = { least: 18_264, most: 73_050 };

/** How a message names a column, and a cell of it. */
function about({ label, name }: Field, example?: Example): Record<string, string | number> {
  return { column: shown(label || name), ...(example && { cell: shown(example.cell), row: example.row }) };
}

function asText({ name, label, index }: Field): Plan {
  return { column: { name, label, type: 'text' }, index, convert: (cell) => (cell === '' ? null : textOf(cell)) };
}

function holdsCodes({ name, profile }: Field): boolean {
  if (profile.hasCode) return true;
  if ([...profile.units.keys()].some(Boolean)) return false;
  return CODE_HEADER.test(name) || (ID_HEADER.test(name) && profile.most >= LONG_ID && profile.decimals.point === 0);
}

function markChoice(mark: DecimalMark, value: number): string {
  const meaning =
    Math.abs(value) >= 1000
      ? t('Thousands: {value}', { value })
      : t('Decimals: about {value}', { value: Math.round(value) });
  return `${meaning} (${mark === 'point' ? t('the decimal mark is a point') : t('the decimal mark is a comma')})`;
}

function decimalMark(field: Field, { profiles, ask }: Context): DecimalMark {
  const { marks, ambiguousNumber } = field.profile;
  const reading = ambiguousNumber && readNumber(ambiguousNumber.cell);
  if (!reading) return 'point';
  const numeric = profiles.filter((profile) => profile.words === 0);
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

function asNumbers(field: Field, context: Context): Plan[] {
  const { name, label, index, profile } = field;
  const mark = decimalMark(field, context);
  const decimals = profile.decimals[mark];
  const whole = decimals === 0 && Math.max(profile.most, -profile.least) <= Number.MAX_SAFE_INTEGER;
  const plan = (column: Pick<Column, 'name' | 'label'>, unit: string | undefined, only?: string): Plan => ({
    column: { ...column, type: whole ? 'integer' : 'number', ...(unit && { unit }), ...(!whole && { decimals }) },
    index,
    convert(cell) {
      const reading = readNumber(cell);
      return reading && (only === undefined || unitKey(reading.unit) === only) ? valueUnder(reading, mark) : null;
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

function dateOrder(field: Field, { profiles, ask }: Context): DateOrder | undefined {
  const { openDate } = field.profile;
  if (!openDate) return 'ymd';
  const orders = possibleOrders(field.profile);
  if (new Set(orders.map((order) => openDate.reading[order])).size <= 1) return orders[0];
  const others = profiles.filter((profile) => profile.openDate && profile.words === 0).map(possibleOrders);
  const [proven, rival] = new Set(others.filter((each) => each.length === 1).flat());
  if (proven && !rival && orders.includes(proven)) return proven;
  // No country puts the month first between points.
  if (!orders.includes('ymd') && /^\d+\./.test(textOf(openDate.cell))) return 'dmy';
  return ask(
    rival || orders.includes('ymd') ? `dates:${field.name}` : 'dates',
    t(
      '{column} has {cell} in row {row}, and nothing in the file shows whether the day or the month comes first. Which date is it?',
      about(field, openDate),
    ),
    orders.map((order) => [order, orderChoice(order, openDate.reading[order])]),
  );
}

function asDates(field: Field, context: Context): Plan {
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

/** SQL would add the text "1,280.50" up as 1, so a few words among such numbers cannot quietly make them all text. */
function amongWords(field: Field, word: Example, context: Context): Plan[] {
  const { name, label, index, profile } = field;
  if (profile.numbers + profile.dates <= profile.words) return [asText(field)];
  if (profile.dates > 0 || profile.allPlain) {
    context.notes.push(t('{column} stays text because of {cell} in row {row}.', about(field, word)));
    return [asText(field)];
  }
  context.notes.push(
    t('Values of {column} that are not numbers, such as {cell} in row {row}, are in {other}.', {
      ...about(field, word),
      other: `${name}_text`,
    }),
  );
  const rest: Plan = {
    column: { name: `${name}_text`, label: `${label || name} (text)`, type: 'text' },
    index,
    convert: (cell) => (cell === '' || readNumber(cell) ? null : textOf(cell)),
  };
  return [...asNumbers(field, context), rest];
}

function plansFor(field: Field, context: Context): Plan[] {
  const { numbers, dates, firstWord } = field.profile;
  if (numbers > 0 && holdsCodes(field)) return [asText(field)];
  if (firstWord) return amongWords(field, firstWord, context);
  if (numbers > 0 && dates === 0)
    return holdsSerials(field) ? [asSerialDates(field, context)] : asNumbers(field, context);
  if (dates > 0 && numbers === 0) return [asDates(field, context)];
  if (dates > 0) context.notes.push(t('{column} stays text because it mixes dates and numbers.', about(field)));
  return [asText(field)];
}

/** A column with neither a header nor a value is left out. */
export function planColumns(header: string[], context: Context): Plan[] {
  const used = context.profiles
    .map((profile, index) => ({ profile, index, label: (header[index] ?? '').replace(/\s+/g, ' ') }))
    .filter(({ profile, label }) => label !== '' || profile.filled > 0);
  const own = uniqueNames(used.map(({ label }, place) => identifier(label, `column_${place + 1}`)));
  const groups = used.map((field, place) => plansFor({ ...field, name: own[place] ?? '' }, context));
  // Added columns go last, so that the file's own keep their names and places.
  const plans = [...groups.flatMap((group) => group.slice(0, 1)), ...groups.flatMap((group) => group.slice(1))];
  const names = uniqueNames(plans.map(({ column }) => column.name));
  return plans.map((plan, place) => ({ ...plan, column: { ...plan.column, name: names[place] ?? '' } }));
}

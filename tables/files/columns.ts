// Gives each column its type. Cells that do not fit it are kept beside it, so that SQL never compares them as text.
import { isMissing } from '@/lib/numbers';
import { asDates, numbersAsDates } from './date-columns';
import { identifier, namesId, uniqueNames } from './names';
import { asNumbers } from './number-columns';
import { about, asText, type Context, type Field, type Plan } from './plan';
import { textOf } from './source';
import { t } from './words';

const CODE_HEADER =
  /(?:^|_)(?:zip|zip_?code|post(?:al)?_?code|plz|(?:tele)?phone|tel|telefon|teléfono|téléphone|телефон|电话|fax|iban|isbn|ean|upc|gtin|barcode|version)(?:_?(?:number|no|nr|\d+))?$/;
const LONG_ID = 1e9;
/** Such as A12 or INV-7. */
const LETTERED_CODE = /^\p{L}+[-\d]*\d[\p{L}\d-]*$/u;

function holdsCodes({ name, profile }: Field): boolean {
  if (profile.hasCode) return true;
  if ([...profile.units.keys()].some(Boolean)) return false;
  if (CODE_HEADER.test(name)) return true;
  if (profile.decimals.point > 0) return false;
  if (profile.words === 0) return namesId(name) && profile.most >= LONG_ID;
  return namesId(name) || [...profile.spellings].every((word) => LETTERED_CODE.test(textOf(word)));
}

function typed(field: Field, context: Context): Plan[] {
  if (field.profile.dates > field.profile.numbers) return [asDates(field, context)];
  const dates = numbersAsDates(field, context);
  return dates ? [dates] : asNumbers(field, context);
}

function plansFor(field: Field, context: Context): Plan[] {
  const { name, label, index, profile } = field;
  const { numbers, dates, words, firstWord, firstNumber, firstDate } = profile;
  if (numbers > dates && holdsCodes(field)) return [asText(field)];
  const odd = firstWord ?? (dates > numbers ? firstNumber : firstDate);
  if (!profile.holdsValues) {
    if (odd && (numbers + dates) * 3 >= words && numbers + dates > 0 && !profile.hasCode)
      context.notes.push(t('{column} stays text because of {cell} in row {row}.', about(field, odd)));
    return [asText(field)];
  }
  const plans = typed(field, context);
  const [main] = plans as [Plan];
  if (main.column.type === 'text') return plans;
  if (profile.firstError)
    context.notes.push(
      t('{column} is empty where it had errors, such as {cell} in row {row}.', about(field, profile.firstError)),
    );
  if (!odd) return plans;
  const count = words + Math.min(numbers, dates);
  context.notes.push(
    t('{column} is empty in {count} of its rows, where it had text such as {cell} in row {row}. That is in {other}.', {
      ...about(field, odd),
      count,
      other: `${name}_text`,
    }),
  );
  const rest: Plan = {
    column: { name: `${name}_text`, label: `${label || name} (text)`, type: 'text' },
    index,
    convert: (cell) => (isMissing(cell) || main.convert(cell) !== null ? null : textOf(cell)),
  };
  return [...plans, rest];
}

/** A column with neither a header nor a value is left out. */
export function planColumns(context: Context): Plan[] {
  const used = context.profiles
    .map((profile, index) => ({ profile, index, label: (context.header[index] ?? '').replace(/\s+/g, ' ') }))
    .filter(({ profile, label }) => label !== '' || profile.filled > 0);
  const own = uniqueNames(used.map(({ label }, place) => identifier(label, `column_${place + 1}`)));
  const groups = used.map((field, place) => plansFor({ ...field, name: own[place] ?? '' }, context));
  // Added columns go last, so that the file's own keep their names and places.
  const plans = [...groups.flatMap((group) => group.slice(0, 1)), ...groups.flatMap((group) => group.slice(1))];
  const names = uniqueNames(plans.map(({ column }) => column.name));
  return plans.map((plan, place) => ({ ...plan, column: { ...plan.column, name: names[place] ?? '' } }));
}

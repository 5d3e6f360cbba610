// Puts values into a recipe. Wherever one lands, it stays a value.

import { readDate } from '@/lib/dates';
import { errorText } from '@/lib/error-text';
import { roundedInteger } from '@/lib/exact-json';
import { t } from '@/lib/words';
import type { Wishes } from '@/schema/journal/entries';
import type { Hole, Part, Recipe } from '@/schema/recipes/recipes';
import { argumentOf, type Leaf, mapPrompt, parametersOf, writeArguments } from '@/schema/recipes/text';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/sizes';
import { inQuotes } from '@/schema/tables/names';
import { CASINGS } from './proposals';
import { inForm } from './spellings';
import { readValues } from './values';

function plainNumber(value: string, name: string): string {
  const number = value
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, '')
    .trim();
  // "1,000" and "1.500" are near one or over a thousand, by country. "2,5" can mean only one thing.
  const isTwoWays = /^[-+]?[1-9]\d{0,2}(?:,\d{3}|\.\d\d0)$/.test(number);
  if (/^[-+]?\d+(?:[.,]\d+)?$/.test(number) && !isTwoWays) return number.replace(',', '.').replace('+', '');
  throw new Error(t('{name} must be a plain number, such as 1500 or 2.5, and “{value}” is not.', { name, value }));
}

function inDateForm(value: string, form: string, name: string): string {
  const { dmy, mdy, time } = readDate(value) ?? {};
  const [day, rival] = new Set([dmy ?? [], mdy ?? []].flat());
  if (day && !rival && !time) return inForm(day, form);
  throw new Error(
    t('{name} must be a clear date, such as 2027-03-05 or 5 March 2027, and “{value}” is not.', { name, value }),
  );
}

/** The start of a list of strings, up to the quote that opens one of them. */
const IN_LIST = /(?<! COLLATE NOCASE|\sNOT|\s)(?=\s+(?:NOT\s+)?IN\s*\(\s*(?:'(?:[^']|'')*'\s*,\s*)*'$)/i;

function inAddress(value: string, name: string): string {
  // Even encoded, these would lead to another folder.
  if (/^\.\.?$/.test(value)) throw new Error(t('{name} cannot be “{value}” in an address.', { name, value }));
  return encodeURIComponent(value.toWellFormed());
}

const WRITE: Record<Hole['as'], (value: string, name: string) => string> = {
  text: (value) => value,
  number: plainNumber,
  sql: inQuotes,
  like: (value) => inQuotes(value).replace(/[\\%_]/g, '\\$&'),
  address: inAddress,
};

function writeParts(parts: Part[], was: Leaf, changed: Map<string, string>): Leaf {
  /** What follows the closing quote of the SQL string that has just been written. */
  let clause = '';
  let written = '';
  for (const part of parts) {
    if (typeof part === 'string') {
      written += part.replace("'", `'${clause}`);
      if (part.includes("'")) clause = '';
      continue;
    }
    const { parameter, as, casing, date } = part;
    const value = changed.get(parameter);
    if (value === undefined) {
      written += part.was;
      continue;
    }
    const text = WRITE[as](
      date ? inDateForm(value, date, parameter) : casing ? CASINGS[casing](value) : value,
      parameter,
    );
    if (as === 'like' && text.includes('\\')) clause = " ESCAPE '\\'";
    // The model wrote the old value as the table spells it, and nobody will do that for the new one.
    if (as === 'sql' && !date && /(?:[^<>]=|<>)\s*'$/.test(written)) clause = ' COLLATE NOCASE';
    if (as === 'sql' && !date) written = written.replace(IN_LIST, ' COLLATE NOCASE');
    if (typeof was === 'number' && roundedInteger(text))
      throw new Error(t('{name} has too many digits for this tool to take it as a number.', { name: parameter }));
    // After a minus, a second one would start a comment.
    written += as === 'number' && parts.length > 1 && text.startsWith('-') ? `(${text})` : text;
  }
  return typeof was === 'number' ? Number(written) : written;
}

function filled(recipe: Recipe, typed: string): Pick<Wishes, 'prompt' | 'recipe'> {
  const { name, pipeline } = recipe;
  const parameters = parametersOf(recipe);
  // As after a built-in command, more words add to a prompt that has no place for them.
  const addition = !pipeline && parameters.length === 0 ? typed : '';
  const values = readValues(addition ? '' : typed.normalize(), parameters);
  let length = 0;
  const prompt = mapPrompt(recipe.prompt, (each) => {
    const value = values.get(each.name) ?? '';
    length += value.length;
    if (length > MAX_MESSAGE_CHARACTERS) throw new Error(t('The values are too long.'));
    return value;
  });
  if (!pipeline) return { prompt: addition ? `${prompt}\n\n${addition}` : prompt };

  for (const each of parameters) if (values.get(each.name) === each.example) values.delete(each.name);
  const steps = pipeline.steps.map((step) => {
    const { line, templates, ...call } = step;
    return { ...call, arguments: writeArguments(step, (parts, was) => writeParts(parts, was, values)) };
  });
  return { prompt, recipe: { name, steps, handsOver: pipeline.handsOver } };
}

/** `typed` is what follows the name. Throws words for the user. */
export function fillRecipe(recipe: Recipe, typed: string): Pick<Wishes, 'prompt' | 'recipe'> {
  try {
    return filled(recipe, typed);
  } catch (error) {
    const usage = `/${recipe.name} ${argumentOf(recipe)}`.trim();
    throw new Error(t('The recipe was not run. {problem} Type it as: {usage}', { problem: errorText(error), usage }));
  }
}

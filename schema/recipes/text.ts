// A recipe's name, its prompt's `{parameters}` and its steps' templates. The panel loads this, so it has no zod.

import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { SLASH_COMMANDS } from '@/schema/slash-commands';
import type { Further, Parameter, Part, Pipeline, Recipe, RecipeStep } from './recipes';

export const MOST_PARAMETERS = 100;
export const LONGEST_NAME = 40;
const LONGEST_PROMPT = 100_000;
const LONGEST_SUMMARY = 100;

export const PARAMETER_NAME = '\\p{L}[\\p{L}\\p{M}\\p{N}_-]*';
const INSIDE = ` *${PARAMETER_NAME} *(?:=[^{}\\n]*)?`;
const HOLE = new RegExp(`(\\\\)?(?:\\{\\{(${INSIDE})\\}\\}|\\{(${INSIDE})\\})`, 'gu');
const IS_PARAMETER_NAME = new RegExp(`^${PARAMETER_NAME}$`, 'u');

/** A recipe's or parameter's name as it is stored, however it was typed. */
export const tidyName = (typed: string): string =>
  typed.normalize('NFKC').trim().replace(/^\//, '').toLowerCase().replace(/\s+/g, '-');

/** Replaces each `{name}`, `{{name}}` or `{name=default}`. `plain` gets the text between them, less its escapes. */
export function mapPrompt(
  prompt: string,
  hole: (found: Parameter) => string,
  plain: (text: string) => string = String,
): string {
  let [written, pending, from] = ['', '', 0];
  for (const { 0: whole, 1: escaped, 2: double, 3: single, index } of prompt.matchAll(HOLE)) {
    pending += prompt.slice(from, index) + (escaped ? whole.slice(1) : '');
    from = index + whole.length;
    if (escaped) continue;
    const [name = '', fallback] = (double ?? single ?? '').split(/=(.*)/);
    written += plain(pending) + hole({ name: tidyName(name), default: fallback?.trim() });
    pending = '';
  }
  return written + plain(pending + prompt.slice(from));
}

/** Text that stays as it is in a prompt. */
export const escapeHoles = (text: string): string => text.replace(HOLE, '\\$&');

/** In the order in which their values are typed. */
export function parametersOf({ prompt, pipeline }: Recipe): Parameter[] {
  const found = new Map<string, Parameter>();
  mapPrompt(prompt, (each) => {
    if (found.get(each.name)?.default === undefined) found.set(each.name, each);
    return '';
  });
  const all = pipeline?.parameters ?? [...found.values()];
  return all.toSorted((a, b) => Number(a.default !== undefined) - Number(b.default !== undefined));
}

/** What follows the name: `city, [days]`. */
export const argumentOf = (recipe: Recipe): string =>
  parametersOf(recipe)
    .map((each) => (each.default === undefined ? each.name : `[${each.name}]`))
    .join(', ');

export function summaryOf({ prompt }: Recipe): string {
  const text = mapPrompt(prompt, ({ name }) => `{${name}}`).replace(/\s+/g, ' ');
  return clip(text, LONGEST_SUMMARY);
}

export const openAt = ({ step, values }: Further): Pipeline['open'] => ({
  line: step.line,
  doubt: values.length > 0 ? 'judgement' : 'decided',
});

export type Leaf = string | number | boolean | null;
export type LeafPath = (string | number)[];

export function mapLeaves(
  value: unknown,
  change: (leaf: Leaf, path: LeafPath) => unknown,
  path: LeafPath = [],
): unknown {
  if (Array.isArray(value)) return value.map((each, index) => mapLeaves(each, change, [...path, index]));
  if (typeof value !== 'object' || value === null) return change(value as Leaf, path);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapLeaves(each, change, [...path, key])]));
}

/** A step's arguments, with those that hold parameters written anew. */
export function writeArguments(step: RecipeStep, write: (parts: Part[], was: Leaf) => Leaf): RecipeStep['arguments'] {
  const templates = new Map(step.templates.map(({ at, parts }) => [at, parts]));
  return mapLeaves(step.arguments, (leaf, path) => {
    const parts = templates.get(JSON.stringify(path));
    return parts ? write(parts, leaf) : leaf;
  }) as RecipeStep['arguments'];
}

function problemWithName(name: string): string | undefined {
  if (!name) return t('Give the recipe a name. You will type it after “/”.');
  if (name !== tidyName(name) || !/^[\p{L}\p{N}][\p{L}\p{M}\p{N}\p{Join_Control}_-]*$/u.test(name))
    return t('A name can hold letters, digits, “-” and “_”. Leave the other signs out.');
  if (name.length > LONGEST_NAME) return t('Shorten the name to {count} characters.', { count: LONGEST_NAME });
  return undefined;
}

/** Why it cannot be saved, in words for the user. */
export function problemWith(recipe: Recipe): string | undefined {
  const { name, prompt, pipeline } = recipe;
  const names = parametersOf(recipe).map((each) => each.name);
  const odd = names.find((each) => each !== tidyName(each) || !IS_PARAMETER_NAME.test(each));
  const twice = names.find((each, index) => index < MOST_PARAMETERS && names.indexOf(each) < index);
  if (SLASH_COMMANDS.some((each) => each.name === name))
    return t('/{name} is a built-in command. Choose another name.', { name });
  if (!pipeline && !prompt.trim()) return t('Write the prompt that the recipe sends.');
  if (prompt.length > LONGEST_PROMPT) return t('Shorten the prompt to {count} characters.', { count: LONGEST_PROMPT });
  if (names.length > MOST_PARAMETERS)
    return t('A recipe can have {count} parameters at most.', { count: MOST_PARAMETERS });
  if (odd !== undefined)
    return t('“{name}” cannot name a parameter. Start with a letter, and use letters, digits, “-” and “_”.', {
      name: odd,
    });
  if (twice) return t('Two parameters are called {name}. Rename one.', { name: twice });
  return problemWithName(name);
}

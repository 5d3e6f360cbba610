// Reads locales/<locale>/*.json, and holds them against the texts in the code.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { parseSync, Visitor } from 'vite';
import type { Use } from './collect-words';

/** How many forms of a plural each translated locale lists. */
const PLURAL_FORMS = { ru: 3, zh_CN: 1 };
export type Locale = keyof typeof PLURAL_FORMS;
export const LOCALES = Object.keys(PLURAL_FORMS) as Locale[];

export interface Translation {
  english: string;
  text: string;
  file: string;
}

/** `JSON.parse` would hide a key that stands twice. */
export function translationsIn(file: string, json: string): Translation[] {
  const { program, errors } = parseSync('translations.js', `(${json})`);
  if (errors[0]) throw new Error(`${file} is not valid JSON: ${errors[0].message}`);
  const found: Translation[] = [];
  new Visitor({
    Property({ key, value }) {
      if (key.type === 'Literal' && value.type === 'Literal')
        found.push({ english: String(key.value), text: String(value.value), file });
    },
  }).visit(program);
  return found;
}

export function readTranslations(root: string, locale: Locale): Translation[] {
  return globSync(`locales/${locale}/*.json`, { cwd: root })
    .sort()
    .flatMap((file) => translationsIn(file, readFileSync(join(root, file), 'utf8')));
}

/** Each text once, with the first file that uses it. */
export function untranslated(uses: Use[], translations: Translation[]): Use[] {
  const known = new Set(translations.map(({ english }) => english));
  return uses.filter(({ text }) => !known.has(text) && known.add(text));
}

/** English texts that no catalogue could tell apart. */
export function clashes(uses: Use[]): string[] {
  const singulars = new Map(uses.map(({ text, one }) => [text, one]));
  return uses.flatMap(({ text, one, file }) => {
    if (text === 'language') return `${file}: “language” is the name of the catalogue's own message`;
    if (one && (one + text).includes('|')) return `${file}: a plural cannot hold "|": “${text}”`;
    return singulars.get(text) === one ? [] : `${file}: “${text}” has another singular, or none, elsewhere`;
  });
}

const holes = (text: string): string[] => [...new Set(text.match(/\{\w+\}|%s/g))].sort();

/** What is wrong with the translations that exist. */
export function faults(uses: Use[], translations: Translation[], locale: Locale): string[] {
  const used = new Map(uses.map((use) => [use.text, use]));
  const firstIn = new Map<string, string>();
  function faultOf({ english, text, file }: Translation): string | undefined {
    const use = used.get(english);
    if (!use) return 'is not used';
    if (firstIn.has(english)) return `is also in ${firstIn.get(english)}`;
    firstIn.set(english, file);
    const forms = use.one ? text.split('|') : [text];
    if (use.one && forms.length !== PLURAL_FORMS[locale])
      return `has ${forms.length} plural forms, not ${PLURAL_FORMS[locale]}`;
    if (forms.some((form) => !form.trim())) return 'is empty';
    const wanted = holes(english).join(' ');
    if (forms.some((form) => holes(form).join(' ') !== wanted)) return `must have the placeholders [${wanted}]`;
  }
  return translations.flatMap((translation) => {
    const fault = faultOf(translation);
    return fault ? `${translation.file}: “${translation.english}” ${fault}` : [];
  });
}

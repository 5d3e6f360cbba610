// Words for the user, in the browser's language. The English text is the key, so the code reads as the screen does.
// Text for the model is never translated.

type Values = Record<string, string | number>;

/** The browser allows only letters, digits and "_" in a message's name, and ignores case. */
export const messageName = (english: string): string =>
  english.replace(/[^a-z\d]/g, (character) => `_${character.charCodeAt(0).toString(36)}_`);

// Node and dedicated workers have no catalogue, and speak English.
const catalogue = (globalThis as { chrome?: { i18n?: { getMessage(name: string): string } } }).chrome?.i18n;

const translated = (english: string): string | undefined => catalogue?.getMessage(messageName(english)) || undefined;

/** The language of the catalogue in use: English where there is none for the browser's own. */
export const LANGUAGE = catalogue?.getMessage('language') || 'en';

const filled = (text: string, values: Values): string =>
  text.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));

/** `english` must be a literal, so that the build can collect it: `t('Delete {name}?', { name })`. */
export const t = (english: string, values: Values = {}): string => filled(translated(english) ?? english, values);

const PLURAL_FORMS = ['one', 'few', 'many', 'other'];

/** `plural(3, '{count} row', '{count} rows')`. A translation of `many` lists its language's forms, with "|" between. */
export function plural(count: number, one: string, many: string, values: Values = {}): string {
  const forms = translated(many)?.split('|') ?? [one, many];
  const form = forms[PLURAL_FORMS.indexOf(new Intl.PluralRules(LANGUAGE).select(count))] ?? forms.at(-1) ?? many;
  return filled(form, { count: count.toLocaleString(LANGUAGE), ...values });
}

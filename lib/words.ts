// Words for the user, in the browser's language. The English text is the key, so the code reads as the screen does.
// Text for the model is never translated.

type Values = Record<string, string | number>;

/** The browser allows only letters, digits and "_" in a message's name, and ignores case. */
export const messageName = (english: string): string =>
  english.replace(/[^a-z\d]/g, (character) => `_${character.charCodeAt(0).toString(36)}_`);

interface Catalogue {
  getMessage(name: string): string | undefined;
}

// Node has no catalogue, and speaks English.
let catalogue = (globalThis as { chrome?: { i18n?: Catalogue } }).chrome?.i18n;

const translated = (english: string): string | undefined => catalogue?.getMessage(messageName(english)) || undefined;

/** The language of the catalogue in use: English where there is none for the browser's own. */
export let LANGUAGE = catalogue?.getMessage('language') || 'en';

/** A dedicated worker has no `chrome.i18n`, so it reads the file that the browser would. */
export async function loadCatalogue(language: string): Promise<void> {
  const response = await fetch(`/_locales/${language.replace('-', '_')}/messages.json`);
  const messages: Record<string, { message: string }> = await response.json();
  catalogue = { getMessage: (name) => messages[name]?.message.replace(/\$(\$+)/g, '$1') };
  LANGUAGE = language;
}

export const filled = (text: string, values: Values = {}): string =>
  text.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));

/** `english` must be a literal, so that the build can collect it: `t('Delete {name}?', { name })`. */
export const t = (english: string, values: Values = {}): string => filled(translated(english) ?? english, values);

/** A remark on a result. Plain text is the same for the model and the user. */
export type Note = string | { forModel: string; forUser: string };

/** As `t` for the user, and in English for the model. */
export const forBoth = (english: string, values?: Values): Exclude<Note, string> => ({
  forModel: filled(english, values),
  forUser: t(english, values),
});

const PLURAL_FORMS = ['one', 'few', 'many', 'other'];

/** `plural(3, '{count} row', '{count} rows')`. A translation of `many` lists its language's forms, with "|" between. */
export function plural(count: number, one: string, many: string, values: Values = {}): string {
  const forms = translated(many)?.split('|') ?? [one, many];
  const form = forms[PLURAL_FORMS.indexOf(new Intl.PluralRules(LANGUAGE).select(count))] ?? forms.at(-1) ?? many;
  return filled(form, { count: count.toLocaleString(LANGUAGE), ...values });
}

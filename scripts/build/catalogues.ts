// Writes _locales/<locale>/messages.json, which the browser's own i18n reads.
import type { GeneratedPublicFile } from 'wxt';
import { messageName } from '../../lib/words';
import { collectWords } from './collect-words';
import { MANIFEST_WORDS } from './manifest';
import { LOCALES, readTranslations } from './translations';

const MODEL_MADE = 'These translations were made by a language model. No native speaker has checked them.';

/** Both browsers drop one "$" from each run of them. */
const escaped = (text: string): string => text.replace(/\$+/g, (run) => `$${run}`);

/** `texts` maps English to the locale's words. For one that it lacks, the browser falls back on English. */
function catalogue(locale: string, texts: Map<string, string>): GeneratedPublicFile {
  const messages: Record<string, { message: string; description?: string }> = {
    language: { message: locale.replace('_', '-'), ...(locale !== 'en' && { description: MODEL_MADE }) },
  };
  for (const [name, english] of Object.entries(MANIFEST_WORDS))
    messages[`manifest_${name}`] = { message: texts.get(english) ?? english };
  for (const [english, text] of texts) messages[messageName(english)] = { message: escaped(text) };
  return { relativeDest: `_locales/${locale}/messages.json`, contents: JSON.stringify(messages, null, 1) };
}

export function catalogues(root: string): GeneratedPublicFile[] {
  const english = new Map(collectWords(root).uses.map(({ text, one }) => [text, one ? `${one}|${text}` : text]));
  const translated = LOCALES.map((locale) => {
    const used = readTranslations(root, locale).filter((each) => english.has(each.english) && each.text);
    return catalogue(locale, new Map(used.map((each) => [each.english, each.text])));
  });
  return [catalogue('en', english), ...translated];
}

// Prints the texts that a locale still lacks, and what is wrong with its translations.
import { ROOT } from './browsers';
import { collectWords } from './build/collect-words';
import { clashes, faults, LOCALES, readTranslations, untranslated } from './build/translations';
import { command } from './command';

await command(async ([wanted, ...prefixes]) => {
  const locale = LOCALES.find((known) => known === wanted);
  if (!locale) throw new Error(`Name a locale: npm run words -- ${LOCALES.join('|')} [path prefixes]`);
  const { uses, unreadable } = collectWords(ROOT);
  const translations = readTranslations(ROOT, locale);
  // A text belongs to the first file that uses it, so two people with different prefixes never get the same one.
  const missing = untranslated(uses, translations).filter(
    ({ file }) => prefixes.length === 0 || prefixes.some((prefix) => file.startsWith(prefix)),
  );
  missing.forEach(({ text, one, file }, place) => {
    if (file !== missing[place - 1]?.file) console.log(`\n# ${file}`);
    console.log(`${JSON.stringify(text)}${one ? `  (plural of ${JSON.stringify(one)})` : ''}`);
  });
  console.log(`\nUntranslated: ${missing.length}`);
  const notLiteral = unreadable.map((place) => `${place}: the text is not a literal`);
  for (const fault of [...notLiteral, ...clashes(uses), ...faults(uses, translations, locale)]) console.log(fault);
});

import { describe, expect, test } from 'vitest';
import { ROOT } from '@/scripts/browsers';
import { collectWords, wordsIn } from '@/scripts/build/collect-words';
import { MANIFEST_WORDS } from '@/scripts/build/manifest';
import { clashes, faults, LOCALES, readTranslations, translationsIn, untranslated } from '@/scripts/build/translations';

describe('the project', () => {
  const { uses, unreadable } = collectWords(ROOT);

  test('gives only literals to t and plural, each with one meaning', () => {
    expect(uses.length).toBeGreaterThan(100);
    expect([...unreadable, ...clashes(uses)]).toEqual([]);
  });

  test.each(LOCALES)('has a sound translation of every text in %s', (locale) => {
    const translations = readTranslations(ROOT, locale);
    expect(faults(uses, translations, locale)).toEqual([]);
    expect(untranslated(uses, translations).map(({ text }) => text)).toEqual([]);
    // The limit of Chrome's store.
    expect(translations.find(({ english }) => english === MANIFEST_WORDS.description).text.length).toBeLessThan(133);
  });
});

describe('the checks', () => {
  const collect = (code) => wordsIn('a.tsx', `import { plural, t as say } from '@/lib/words';\n${code}`);
  const { uses } = collect(`<p title={say("It's {name}")}>{plural(2, '{count} row', \`{count} rows\`)}</p>`);

  test('calls are found under any name, and look-alikes are not', () => {
    expect(uses).toMatchObject([{ text: "It's {name}" }, { text: '{count} rows', one: '{count} row' }]);
    expect(collect(`// say('No')\nother.say('No'); t('No');`)).toEqual({ uses: [], unreadable: [] });
  });

  test('a text that is not a literal is reported with its line', () => {
    expect(collect(`say(name);\nsay(\`Hi $\{name}\`);\nplural(1, one, 'rows');`).unreadable).toEqual([
      'a.tsx:2',
      'a.tsx:3',
      'a.tsx:4',
    ]);
  });

  test('a text that is both plain and a plural is reported', () => {
    expect(clashes(collect(`say('rows'); plural(1, 'row', 'rows');`).uses)).toHaveLength(1);
  });

  test.each([
    ['{"Gone": "Нет"}', 'is not used'],
    [`{"It's {name}": "Это {name}", "It's {name}": "Вот {name}"}`, 'is also in ru.json'],
    [`{"It's {name}": "Это {имя}"}`, 'must have the placeholders [{name}]'],
    [`{"It's {name}": ""}`, 'is empty'],
    ['{"{count} rows": "{count} строка|{count} строк"}', 'has 2 plural forms, not 3'],
    ['{"{count} rows": "строка|{count} строки|{count} строк"}', 'must have the placeholders [{count}]'],
  ])('%s %s', (json, fault) => {
    expect(faults(uses, translationsIn('ru.json', json), 'ru')).toEqual([expect.stringContaining(fault)]);
  });
});

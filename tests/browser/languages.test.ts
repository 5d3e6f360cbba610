import { expect, onTestFinished, test } from 'vitest';
import { messageName } from '@/lib/words';
import { chosenBrowsers, ROOT } from '@/scripts/browsers';
import { collectWords } from '@/scripts/build/collect-words';
import { MANIFEST_WORDS } from '@/scripts/build/manifest';
import { readTranslations } from '@/scripts/build/translations';
import { App } from '@/tests/support/browser-app';

// One language for each browser, to spare two launches.
const LOCALE = { chrome: 'zh_CN', firefox: 'ru' } as const;

test.each(chosenBrowsers())('the panel, its import worker and the manifest speak the language of %s', async (name) => {
  const language = LOCALE[name].replace('_', '-');
  const words = new Map(readTranslations(ROOT, LOCALE[name]).map(({ english, text }) => [english, text]));
  const app = new App(name, [], language);
  onTestFinished(() => app.stop());
  await app.start();

  // Every name is accepted, however long, and every text comes back whole.
  const { uses } = collectWords(ROOT);
  const names = uses.map(({ text }) => messageName(text));
  expect(await app.inExtension((names) => names.map((name) => chrome.i18n.getMessage(name)), names)).toEqual(
    uses.map(({ text, one }) => words.get(text) ?? (one ? `${one}|${text}` : text)),
  );
  expect(await app.inExtension(async () => (await chrome.management.getSelf()).description)).toBe(
    words.get(MANIFEST_WORDS.description),
  );

  const panel = await app.openPanel();
  expect(await panel.evaluate(() => document.documentElement.lang)).toBe(language);
  await panel.setFiles(await app.translated('Attach'), [{ name: 'trips.csv', content: 'day,city\n03/04/2026,Oslo\n' }]);
  const date = new Date(2026, 3, 3).toLocaleDateString(language, { dateStyle: 'long' });
  await panel.waitForText(words.get('Day first: {date}').replace('{date}', date));

  const options = await app.openOptions('#about');
  await options.waitForText(words.get('This translation was made by a language model, and may have mistakes.'));
  expect(await options.evaluate(() => document.documentElement.lang)).toBe(language);
});

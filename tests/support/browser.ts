import { afterAll, afterEach, beforeAll, beforeEach, describe } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from './browser-app';

/**
 * Runs the tests once in each browser, which they share. Each begins with a blank tab, an open panel, no chats and,
 * unless `model` is false, the scripted model saved. Each must use up the script that it gives that model.
 */
export function describeInBrowsers(title: string, tests: (app: App) => void, { model = true } = {}) {
  for (const name of chosenBrowsers()) {
    describe(`${title} in ${name}`, () => {
      const app = new App(name);

      beforeAll(async () => {
        await app.start();
        if (model) await app.setUpModel();
        await app.keepAsBaseline();
      });
      beforeEach(async () => {
        await app.reset();
        await app.openPanel();
      });
      afterEach(() => app.model.expectFinished());
      afterAll(() => app.stop());

      tests(app);
    });
  }
}

import { afterEach, beforeEach, describe, type TestContext, test } from 'vitest';
import { type BrowserName, chosenBrowsers } from '@/scripts/browsers';
import { App } from './browser-app';

const frugalApp = (name: BrowserName) => new App(name, [], 'en-US', { frugal: true });

/** A launch costs as much as several tests, so all the files that one Vitest worker runs share its two browsers. */
const APPS = { chrome: frugalApp('chrome'), firefox: frugalApp('firefox') };
const launched = new Set<App>();

async function quit(app: App) {
  if (launched.delete(app)) await app.stop();
}

/** Puts a browser with a new profile in the place of this one, with the scripted model saved and the panel closed. */
export async function renew(app: App) {
  await quit(app);
  launched.add(app);
  await app.start();
  await app.setUpModel();
  await app.keepAsBaseline();
}

// Only a fixture is told when its worker ends.
// biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
const withApps = test.extend('apps', { scope: 'worker' }, ({}, { onCleanup }) => {
  onCleanup(async () => void (await Promise.all([...launched].map(quit))));
  return APPS;
});

/** Called by a file that uses `takeApp`, outside its tests. */
export function shareBrowsers() {
  withApps.beforeAll(({ apps }) => void apps);
}

/** The worker's browser with the panel closed, and nothing left of the last test. */
export async function takeApp(
  name: BrowserName,
  { onTestFailed }: Pick<TestContext, 'onTestFailed'>,
  { model = true } = {},
) {
  const app = APPS[name];
  // A failure may leave what no reset clears, such as a page that hangs.
  onTestFailed(() => quit(app));
  if (!launched.has(app)) await renew(app);
  await app.reset({ asInstalled: !model });
  if (!(await app.hasBuiltInHosts())) {
    await renew(app);
    await app.reset({ asInstalled: !model });
  }
  return app;
}

/**
 * Runs the tests once in each browser. Each begins with a blank tab, no chats, an open panel unless `panel` is false,
 * and the scripted model saved unless `model` is false. Each must use up the script that it gives that model.
 */
export function describeInBrowsers(title: string, tests: (app: App) => void, { model = true, panel = true } = {}) {
  shareBrowsers();
  for (const name of chosenBrowsers()) {
    describe(`${title} in ${name}`, () => {
      const app = APPS[name];

      beforeEach(async (context) => {
        await takeApp(name, context, { model });
        if (panel) await app.openPanel();
      });
      afterEach(() => app.model.expectFinished());

      tests(app);
    });
  }
}

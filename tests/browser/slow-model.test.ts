import { setTimeout } from 'node:timers/promises';
import { test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';
import { says } from '@/tests/support/scripted-model';

// Three times as long as either browser lets an idle background live.
const FIRST_TOKEN_MS = 90_000;

test.concurrent.for(chosenBrowsers())(
  'one request outlasts a 90 s wait for its first token, with the panel closed, in %s',
  { timeout: 2 * FIRST_TOKEN_MS },
  async (browser, { expect, onTestFinished }) => {
    const app = new App(browser);
    onTestFinished(() => app.stop());
    await app.start();
    await app.setUpModel();
    app.model.script(({ signal }) => setTimeout(FIRST_TOKEN_MS, says('Sorry for the wait.'), { signal }));

    await (await app.openPanel()).send('Are you there?');
    await app.closePanel();
    const last = async () => (await app.entries()).at(-1);
    await expect.poll(last, { timeout: FIRST_TOKEN_MS + 20_000, interval: 1000 }).toMatchObject({ type: 'end' });

    expect(app.model.requests).toHaveLength(1);
    await (await app.openPanel()).waitForText('Sorry for the wait.');
  },
);

import { setTimeout } from 'node:timers/promises';
import { test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { shareBrowsers, takeApp } from '@/tests/support/browser';
import { held, says } from '@/tests/support/scripted-model';

// Three times as long as either browser lets an idle background live.
const FIRST_TOKEN_MS = 90_000;

shareBrowsers();

test.concurrent.for(chosenBrowsers())(
  'with the panel closed, an alarm revives a killed worker, whose request outlasts a 90 s wait for a token, in %s',
  { timeout: 3 * FIRST_TOKEN_MS },
  async (browser, { expect, onTestFailed }) => {
    const app = await takeApp(browser, { onTestFailed });
    const interrupted = held();
    app.model.script(interrupted, ({ signal }) => setTimeout(FIRST_TOKEN_MS, says('Sorry for the wait.'), { signal }));

    await (await app.openPanel()).send('Are you there?');
    await interrupted.arrived;
    await app.closePanel();
    await app.killWorker();
    const last = async () => (await app.entries()).at(-1);
    await expect.poll(last, { timeout: 2 * FIRST_TOKEN_MS, interval: 1000 }).toMatchObject({ type: 'end' });

    expect(app.model.requests).toHaveLength(2);
    await (await app.openPanel()).waitForText('Sorry for the wait.');
  },
);

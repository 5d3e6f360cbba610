import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Browser as Extension } from 'wxt/browser';
import { DEVICE_IDLE_MS } from '@/schema/device';
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';
import { HUB_HOSTS } from '@/tests/support/services/hub';
import { MINUTE, mountPage, PAGE, setUpOnDevice } from './on-device';
import { weightsOf } from './weights';

declare const chrome: typeof Extension;

beforeAll(async () => void (await weightsOf()), 30 * MINUTE);

// The tests are one user's first minutes, in their order, on one fresh profile.
describe.each(chosenBrowsers())('the model on this device, in %s', { timeout: 8 * MINUTE }, (browser) => {
  const app = new App(browser);
  beforeAll(async () => void (await app.start()));
  afterAll(() => app.stop());

  async function lastRun() {
    const entries = (await app.entries()).toSorted((a, b) => a.time - b.time || a.seq - b.seq);
    const run = entries.slice(entries.findLastIndex(({ type }) => type === 'user'));
    const replies = run.filter((entry) => entry.type === 'assistant');
    const calls = replies.flatMap(({ calls }) => calls.map((call) => [call.name, JSON.parse(call.arguments)]));
    console.log(
      browser,
      JSON.stringify({ calls, answer: replies.at(-1)?.text, seconds: (run.at(-1).time - run[0].time) / 1000 }),
    );
    return { run, replies, calls, answer: replies.at(-1)?.text };
  }
  const waitForEntry = (type: string) =>
    expect.poll(async () => (await app.entries()).at(-1)?.type, { timeout: 5 * MINUTE, interval: 1000 }).toBe(type);
  /** The parser page is a document of its own in Chrome, and a frame of the background page in Firefox. */
  const hasHiddenPage = () =>
    app.inExtension(async () =>
      (await chrome.runtime.getContexts({})).some(({ documentUrl }) => documentUrl?.endsWith('parsers.html')),
    );

  test('goes from the first screen to a right answer about a page', async () => {
    expect(app.openedOnInstall).toContain('options.html');
    await setUpOnDevice(app);
    mountPage(app);
    await app.openTab(PAGE);
    const panel = await app.openPanel();
    await panel.send('How much is a ticket, according to this page?');
    await waitForEntry('question');
    await panel.answer('Allow once');
    await waitForEntry('end');

    const { calls, answer, replies } = await lastRun();
    expect(calls).toEqual([['read_page', {}]]);
    expect(answer).toMatch(/\b23\b/);
    expect(replies[0].usage?.input).toBeLessThan(500);
    await panel.waitForText('23');
  });

  test('makes a right call with the panel closed', async () => {
    await app.panel.send('What is 417 times 23?');
    await app.closePanel();
    await waitForEntry('end');
    const { run, answer } = await lastRun();
    expect(run.filter(({ type }) => type === 'result')).toMatchObject([
      { envelope: { name: 'calculate', result: { value: '9591' } } },
    ]);
    expect(answer).toMatch(/9,?591/);
  });

  test('stops on Stop, and answers the next message', async () => {
    const panel = await app.openPanel();
    await panel.send(`Count from one to a thousand in words. ${'Take your time over it. '.repeat(150)}`);
    await panel.waitForText('Waiting for the model');
    await panel.click('Stop');
    await panel.waitForText('Stopped.');
    await panel.click('New chat');
    // Behind a model that went on reading that message, this would take minutes.
    await panel.ask('Which is the largest planet?', MINUTE);
    expect(await lastRun()).toMatchObject({ calls: [], answer: expect.stringContaining('Jupiter') });
  });

  test('has asked nothing of the network but the file and the page, and frees its memory when idle', async () => {
    const hosts = new Set(app.network.requests().map(({ url }) => new URL(url).host));
    const browsersOwn = /(?:^|\.)(?:google|googleapis|gstatic|gvt1|mozilla|firefox)\.(?:com|net|org)$/;
    expect([...hosts].filter((host) => !browsersOwn.test(host))).toEqual([...HUB_HOSTS, new URL(PAGE).host]);

    expect(await hasHiddenPage()).toBe(true);
    await expect.poll(hasHiddenPage, { timeout: DEVICE_IDLE_MS + MINUTE, interval: 2000 }).toBe(false);
  });
});

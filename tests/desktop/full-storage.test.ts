import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeEach, describe, expect, test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { allow, command } from '@/tests/acting/conversation';
import { App } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { calls, held, says, together } from '@/tests/support/scripted-model';
import { sitesOf } from '@/tests/support/sites';
import { until } from '@/tests/support/view';
import { mountDisk } from './disk';

const ORDER = 'http://shop.test/order';
const ADVICE = /disk is full\. Free some disk space/;
/** Retry, if there was still room to store the failure. */
const GO_ON = /^(Continue|Retry)$/;
/** A database may have room left in a block that it already owns. This fits in none, even compressed. */
const bulk = () => randomBytes(24_000).toString('base64');

const disk = mountDisk();
afterAll(() => disk.unmount());

describe.each(chosenBrowsers())('a full disk in %s', (name) => {
  let app: App;
  const stored = () => Promise.all(['entries', 'models', 'keys', 'rules'].map((table) => app.rows(table)));
  const orders = () => sitesOf(app).received('shop.test');

  /** Chrome may be unable even to read on a full disk, and the panel must then be loaded again. */
  async function showChat() {
    if (await app.panel.has('Reload')) await app.panel.click('Reload');
    // A page that is loading answers with an error.
    await until('the chat', async () => (await app.panel.transcript().catch(() => '')).includes('The first answer.'));
  }

  /** Fills the disk while the model writes a call that would act. Gives what was stored until then. */
  async function fillBeforeCall() {
    const reply = held();
    app.model.script(reply, calls('open_page', { url: ORDER }), says('It is ordered.'));
    await app.panel.send(`Open ${ORDER}`);
    await reply.arrived;
    const before = await stored();
    disk.fill();
    reply.release(together(says(bulk()), calls('open_page', { url: ORDER })));
    await app.panel.waitForText(ADVICE);
    expect(orders()).toEqual([]);
    return before;
  }

  beforeEach(async () => {
    app = await new App(name, [], 'en-US', { profilesIn: disk.path }).start();
    await app.setUpModel();
    await app.openPanel();
    app.network.mount({ 'shop.test': html('<title>Ordered</title>') });
    await allow(app, 'http://shop.test', ['open_page']);
    app.model.script(says('The first answer.'));
    await app.panel.ask('Hello');
  });
  afterEach(async () => {
    disk.free();
    await app.stop();
    app.model.expectFinished();
  });

  async function goOn() {
    await showChat();
    await app.panel.waitFor(GO_ON);
    expect(orders()).toEqual([]);
    await app.panel.click(GO_ON);
    await app.panel.waitForText('It is ordered.');
    expect(orders()).toEqual([ORDER]);
  }

  test('the run stops before it acts and says why, loses nothing, and goes on once there is room', async () => {
    const [entries, ...rest] = await fillBeforeCall();
    disk.free();
    await goOn();
    const [entriesNow, ...restNow] = await stored();
    expect([entriesNow.slice(0, entries.length), ...restNow]).toEqual([entries, ...rest]);
  });

  test.each(['before', 'after'])('a background that starts %s there is room waits for the user', async (when) => {
    await fillBeforeCall();
    await app.closePanel();
    await app.killWorker();
    if (when === 'after') disk.free();
    await command(app, { type: 'list-tools' });
    disk.free();
    await app.openPanel();
    await goOn();
  });

  test('a message that cannot be stored is not sent, and comes back to the box', async () => {
    const message = bulk();
    await app.panel.fill('Message', message);
    await expect.poll(() => app.rows('drafts')).toMatchObject([{ text: message }]);
    disk.fill();
    await app.panel.press('Enter');
    await app.panel.waitForText(/disk (is full|has room)/);
    await app.panel.waitUntil('the refusal', () =>
      app.panel.evaluate(() => document.querySelector('textarea')?.value !== ''),
    );
    disk.free();
    await showChat();
    await expect.poll(() => app.panel.value('Message')).toBe(message);
    expect(app.model.requests).toHaveLength(1);
    app.model.script(says('The second answer.'));
    await app.panel.click('Send');
    await app.panel.waitForText('The second answer.');
  });
});

import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { App, MODEL_HOST } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { startScreen } from '@/tests/support/screen';
import { calls, says } from '@/tests/support/scripted-model';
import { sitesOf } from '@/tests/support/sites';
import { answerPrompt } from './prompt';

const PAGE = html('<title>Lamps</title><p>The lamp costs 40 euros.</p>');
const screen = await startScreen();
afterAll(() => screen.stop());

describe.each(chosenBrowsers())('the browser’s own prompt in %s', (name) => {
  const app = new App(name, [], 'en-US', { screen });
  const { received } = sitesOf(app);
  const hasAccess = async (host: string) => (await app.grantedHosts()).includes(`http://${host}/*`);
  const accept = (host: string) => answerPrompt(app, screen, 'Allow', () => hasAccess(host));

  /** Allows on the card and refuses in the browser, which must leave everything as it was. */
  async function refuse(host: string) {
    await app.panel.waitFor('Always allow');
    const before = await app.entries();
    await app.panel.click('Always allow');
    await answerPrompt(app, screen, 'Deny', async () =>
      (await app.panel.text('[aria-label=Approval]')).includes('The browser did not give access'),
    );
    expect(await hasAccess(host)).toBe(false);
    expect(await app.entries()).toEqual(before);
    expect([...(await app.rows('rules')), ...(await app.rows('chatGrants'))]).toEqual([]);
    expect(app.model.requests).toHaveLength(1);
  }

  beforeAll(async () => {
    await app.start();
    // Firefox takes a prompt away with the tab that it belongs to, and the settings close once they have saved.
    await app.setUpModel();
    if (name === 'chrome') await accept(MODEL_HOST);
    else await app.grantHosts([`http://${MODEL_HOST}/*`]);
    await app.keepAsBaseline();
  });
  beforeEach(async () => {
    await app.reset();
    await app.openPanel();
  });
  afterEach(() => app.model.expectFinished());
  afterAll(() => app.stop());

  // Chrome does not ask twice about a host, so each test has its own.
  test('a tab is not read after a refusal, and is read when the same card is answered again and accepted', async () => {
    app.network.mount({ 'tab.test': PAGE });
    app.model.script(calls('read_page'), says('It costs 40 euros.'));
    await app.openTab('http://tab.test/');
    await app.panel.waitFor(/tab\.test/);
    await app.panel.send('How much is it?');
    await refuse('tab.test');

    await app.panel.click('Always allow');
    await accept('tab.test');
    await app.panel.finished();
    expect(app.model.requests[1].results[0].result.text).toContain('The lamp costs');
    expect(await app.rows('rules')).toMatchObject([{ site: 'http://tab.test' }]);
  });

  test('an address is sent nothing after a refusal, and the card can still be denied', async () => {
    app.network.mount({ 'far.test': PAGE });
    app.model.script(calls('read_page', { url: 'http://far.test/lamp' }), says('I may not.'));
    await app.panel.send('How much is the lamp?');
    await refuse('far.test');

    await app.panel.answer('Deny');
    await app.panel.finished();
    expect(app.model.requests[1].results[0].error.code).toBe('denied');
    expect(app.network.requests('far.test')).toEqual([]);
  });

  test('an address is fetched once when the prompt is accepted', async () => {
    app.network.mount({ 'near.test': PAGE });
    app.model.script(calls('read_page', { url: 'http://near.test/lamp' }), says('It costs 40 euros.'));
    await app.panel.send('How much is the lamp?');
    await app.panel.click('Allow once');
    await accept('near.test');
    await app.panel.finished();
    expect(received('near.test')).toEqual(['http://near.test/lamp']);
    expect(app.model.requests[1].results[0].result.text).toContain('The lamp costs');
  });
});

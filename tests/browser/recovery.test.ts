// A death during a stream is in spine.test.ts, and the alarm's wake in slow-model.test.ts.
import { expect, test } from 'vitest';
import type { Browser as Extension } from 'wxt/browser';
import { describeInBrowsers } from '@/tests/support/browser';
import { MODEL_KEY } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { calls, cut, fails, held, says, scriptedModel, together } from '@/tests/support/scripted-model';
import { sitesOf } from '@/tests/support/sites';

declare const chrome: typeof Extension;

describeInBrowsers('recovery', (app) => {
  const { lastResult, received } = sitesOf(app);
  const count = async (type: string) => (await app.entries()).filter((entry) => entry.type === type).length;

  test('a death during a tool repeats that safe call, and not the one that had finished', async () => {
    const forecast = app.services.hosts['api.open-meteo.com'];
    let asked = 0;
    app.network.mount({
      'api.open-meteo.com': (request) => (asked++ === 0 ? new Promise(() => {}) : forecast(request)),
    });
    app.model.script(
      together(calls('get_weather', { city: 'Oslo' }), calls('calculate', { expression: '1 USD to RUB' })),
      says('Both done.'),
    );
    await app.panel.send('Go');
    await expect.poll(async () => [asked, await count('result')]).toEqual([1, 1]);

    await app.killWorker();
    await app.panel.waitForText('Both done.');
    expect(app.model.requests[1].results.map(({ ok }) => ok)).toEqual([true, true]);
    expect([asked, received('api.frankfurter.dev').length, await count('result')]).toEqual([2, 1, 2]);
  });

  test('an approval outlives the worker and the panel, and the badge shows that it waits', async () => {
    app.network.mount({ 'b.test': html('<p>This is B.</p>') });
    app.model.script(calls('read_page', { url: 'http://b.test/' }), says('Read.'));
    await app.panel.send('Read it');
    await app.panel.waitFor('Allow once');
    await app.closePanel();
    await expect.poll(() => app.badge()).toBe('1');
    await app.killWorker();

    await app.openPanel();
    await app.panel.waitFor('Allow once');
    await app.killWorker();
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect([lastResult().result.text, received('b.test')]).toEqual(['This is B.', ['http://b.test/']]);
    await expect.poll(() => app.badge()).toBe('');
  });

  test('a retry shows while it waits, and replaces the cut answer', async () => {
    const last = held();
    app.model.script(fails(429, 'Slow down', { 'retry-after': '3' }), cut(says('The total is 1')), last);
    await app.panel.send('Go');
    await app.panel.waitForText(/Slow down.*1 of 3/s);
    await last.arrived;
    last.release(says('It comes to 12.'));
    await app.panel.finished();
    await app.panel.waitForText('It comes to 12.');
    expect(await app.panel.transcript()).not.toContain('The total is 1');
  });

  test('a second window shows the same stream, and can stop it', async () => {
    app.model.script(held(says('Once upon a time')));
    await app.panel.send('Tell a story');
    await app.panel.waitForText('Once upon a time');
    await app.inExtension(() => void chrome.windows.create({ url: '/sidepanel.html?second' }));
    const second = await app.findTab(`${app.origin}/sidepanel.html?second`);

    await second.waitForText('Once upon a time');
    await second.click('Stop');
    await app.panel.finished();
    expect((await app.entries()).at(-1)).toMatchObject({ outcome: 'stopped' });
    await second.close();
  });

  test('a chat stays with its provider until the user switches it, and each key goes only to its own', async () => {
    const other = scriptedModel(says('From the other.'));
    app.network.mount({ 'other.test': other.handler });
    app.model.script(says('One.'), says('Two.'));
    await app.panel.ask('Hello');
    const options = await app.openOptions();
    await options.click(/^Add another/);
    await options.select('Provider', 'Custom');
    await options.fill('Base URL', 'http://other.test/v1');
    await options.fill('API key', 'sk-other-key-1');
    await options.fill('Model', 'second');
    await options.click('Save');
    await options.waitForText(/\bSaved\b(?! models)/);
    await options.close();

    await app.panel.ask('Explain that');
    expect(other.requests).toEqual([]);
    await app.panel.select(/^Model/, 'second');
    await app.panel.waitUntil(
      'the switch',
      async () =>
        (await app.rows('chats'))[0].modelId === (await app.rows('models')).find(({ model }) => model === 'second').id,
    );
    await app.panel.ask('And you?');
    expect(other.requests[0].raw).toMatch(/Hello.*One\..*And you\?/);
    expect([app.model.requests[1], other.requests[0]].map(({ headers }) => headers.authorization)).toEqual([
      `Bearer ${MODEL_KEY}`,
      'Bearer sk-other-key-1',
    ]);
  });

  test('a model whose host permission was taken away says so, and Retry asks for it', async () => {
    await app.revokeHosts(['http://model.test/*']);
    await app.panel.ask('Hello');
    await app.panel.waitForText('does not let Sidehand reach model.test');

    app.model.script(says('Here again.'));
    await app.panel.click('Retry');
    await app.panel.waitForText('Here again.');
  });

  test('after a browser restart an unfinished run asks nothing until Continue', async () => {
    const interrupted = held(says('Half'));
    app.model.script(interrupted, says('The whole answer.'));
    await app.panel.send('Go');
    await interrupted.arrived;
    await app.restart();
    await app.openPanel();
    await app.panel.waitFor('Continue');
    expect([app.model.requests.length, await app.panel.has('Stop')]).toEqual([1, false]);

    await app.panel.click('Continue');
    await app.panel.waitForText('The whole answer.');
  });
});

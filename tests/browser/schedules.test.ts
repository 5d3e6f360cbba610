import { expect, test } from 'vitest';
import { command } from '@/tests/acting/conversation';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, says } from '@/tests/support/scripted-model';
import { sitesOf } from '@/tests/support/sites';

const WATCH = { cron: '0 8 * * *', url: 'http://shop.test/lamp', when: 'below', value: 40, after: 'Price' };

describeInBrowsers('schedules', (app) => {
  const { received, lastResult } = sitesOf(app);
  const stored = async () => (await app.rows('schedules'))[0];
  const titles = async () => (await app.rows('chats')).map(({ title }) => title).sort();

  async function afterRun(start: () => Promise<unknown>) {
    const before = (await stored()).last?.at;
    await start();
    await app.panel.waitUntil('the run', async () => (await stored()).last?.at !== before);
    return (await stored()).last;
  }
  const runNow = () => afterRun(async () => command(app, { type: 'run-schedule', id: (await stored()).id }));

  /** Behind the background's back, as the passing of time would. */
  const setNextTime = (nextAt: number) =>
    app.inExtension(async (nextAt) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('sidehand'));
      const table = database.transaction('schedules', 'readwrite').objectStore('schedules');
      const [schedule] = await done(table.getAll());
      await done(table.put({ ...schedule, nextAt }));
      database.close();
    }, nextAt);

  test('a watch reads the page with the login, asks no model, and tells only of news or trouble, once', async () => {
    let page = '<p>Price: <b>45.00</b></p>';
    app.network.mount({
      'shop.test': (request) => {
        if (request.url.endsWith('/in')) return new Response('In', { headers: { 'set-cookie': 'user=ada' } });
        return html(request.headers.get('cookie') ? page : '<p>Sign in.</p>')(request);
      },
    });
    const tab = await app.openTab('http://shop.test/in');
    app.model.script(calls('schedule', { ...WATCH, after: 'Cost' }), calls('schedule', WATCH), says('Watching.'));
    await app.panel.send('Watch it');
    await app.panel.waitForText(/after “Cost” is below 40.*At 08:00 AM, every day.*It asks no model/s);
    expect([await app.panel.has('Always allow'), await axeFindings(app.panel)]).toEqual([false, []]);
    await app.panel.answer('Allow once');
    await app.panel.waitForText('after “Price”');
    expect([lastResult().error.code, await app.rows('schedules')]).toEqual(['no_value', []]);
    await app.panel.answer('Allow once');
    await app.panel.waitForText('Watching.');
    expect(lastResult().result).toMatchObject({ now: 'Price 45.00', next: expect.stringContaining('08:00') });
    await expect.poll(titles).toEqual(['Watch it']);
    await expect.poll(() => app.badge()).toBe('');

    page = '<p>Price: <s>45.00</s> <b>38.00</b></p>';
    expect(await runNow()).toMatchObject({ kind: 'news' });
    await runNow();
    page = '<p>This product is gone.</p>';
    await runNow();
    await runNow();
    await expect
      .poll(titles)
      .toEqual(['Price 38.00, which is below 40', 'The page shows no value after “Price”.', 'Watch it']);
    await expect.poll(() => app.badge()).toBe('•');
    expect([app.model.requests.length, await tab.evaluate(() => document.hidden)]).toEqual([3, false]);
    const open = await app.inExtension(async () => (await chrome.tabs.query({})).map(({ url }) => url));
    expect(open).not.toContain(WATCH.url);
  });

  test('a prompt from the settings runs at its time, once for all the times missed, and waits where it needs a card', async () => {
    app.network.mount({ 'shop.test': html('<p>Three new orders.</p>'), 'other.test': html('<p>Elsewhere.</p>') });
    const options = await app.openOptions('#schedules');
    await options.click('Add a schedule');
    await options.fill('Prompt', 'Sum up the orders');
    await options.fill('Page', 'http://shop.test/orders');
    await options.fill('At', '7.30 pm');
    expect(await axeFindings(options)).toEqual([]);
    await options.click('Save');
    await options.waitForText('At 07:30 PM, every day');

    app.model.script(calls('read_page'), says('Three.'));
    await setNextTime(Date.now() - 3 * 86_400_000);
    await app.restart();
    await app.openPanel();
    await expect.poll(async () => (await stored()).last?.text).toBe('Three.');
    expect([received('shop.test'), (await stored()).nextAt > Date.now()]).toEqual([['http://shop.test/orders'], true]);

    app.model.script(calls('read_page', { url: 'http://other.test/' }));
    await app.closePanel();
    await setNextTime(Date.now() + 3000);
    await app.killWorker();
    await command(app, { type: 'list-tools' });
    await expect.poll(async () => (await stored()).running?.told, { timeout: 60_000 }).toBeDefined();
    await expect.poll(() => app.badge()).toMatch(/^1/);
    expect(received('other.test')).toEqual([]);

    const settings = await app.openOptions('#schedules');
    await settings.waitForText('waiting for your approval');
    await settings.click('Delete');
    await settings.click('Delete the schedule');
    await settings.waitForText('No schedules yet');
    await expect.poll(async () => (await app.rows('chats')).map(({ state }) => state)).toEqual(['idle', 'idle']);
  });

  test('a day’s budget holds over its runs, and a paused schedule has no alarm', async () => {
    const plan = { cron: '0 8 * * *', prompt: 'Add it up', daily: { tokens: 1000, dollars: 1 } };
    await command(app, { type: 'add-schedule', plan });
    const alarms = () => app.inExtension(async () => (await chrome.alarms.getAll()).map(({ name }) => name));
    expect(await alarms()).toEqual(['schedules']);
    app.model.script(calls('calculate', { expression: '1+1' }));
    expect((await runNow()).text).toContain('limit of 1,000 tokens');
    expect((await runNow()).text).toContain('budget is used up');
    await command(app, { type: 'pause-schedule', id: (await stored()).id, paused: true });
    await expect.poll(alarms).toEqual([]);
  });
});

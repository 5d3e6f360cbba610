import { expect, test } from 'vitest';
import { ALL_SITES } from '@/schema/extension';
import { describeInBrowsers } from '@/tests/support/browser';
import type { App, Tab } from '@/tests/support/browser-app';
import { down, html } from '@/tests/support/network';
import { calls, fails, type Step, says, scriptedModel } from '@/tests/support/scripted-model';

async function fill(options: Tab, fields: Record<string, string>) {
  for (const [name, text] of Object.entries(fields)) await options.fill(name, text);
}

async function save(options: Tab, fields: Record<string, string> = {}) {
  await fill(options, fields);
  await options.click('Save');
  await options.waitForText('Saved');
}

async function openCustom(app: App, fields: Record<string, string>) {
  const options = await app.openOptions();
  await options.select('Provider', 'Custom');
  await fill(options, fields);
  return options;
}

const SCRIPTED = { 'Base URL': 'http://model.test/v1', 'API key': 'sk-one', Model: 'scripted' };

const MOVE = 'Move the set-up to this address';

const keysSentTo = (app: App, host: string) => [
  ...new Set(app.network.requests(host).map(({ headers }) => headers.authorization)),
];

const setting = async (app: App, name: string) => (await app.rows('settings')).find((row) => row.name === name)?.value;

const suggestions = (options: Tab) =>
  options.withControl('Model', (input) => [...(input.list?.options ?? [])].map(({ value }) => value));

describeInBrowsers(
  'the options page',
  (app) => {
    test('an address and a key, as people paste them, reach the right place', async () => {
      const options = await openCustom(app, { Model: ' scripted ' });
      for (const [address, key, final] of [
        ['model.test', ' sk-one ', 'https://model.test/v1'],
        [' http://model.test/v1/ ', 'Bearer sk-one', 'http://model.test/v1'],
        ['"http://model.test:8000/v1/chat/completions"', 'OPENAI_API_KEY="sk-one"', 'http://model.test:8000/v1'],
      ] as const) {
        await fill(options, { 'Base URL': address, 'API key': key });
        if ((await app.rows('models')).length > 0) await options.click(MOVE);
        await options.waitForText(`Requests go to ${final}`);
        await save(options);
        expect(await options.value('Base URL')).toBe(final);
        expect(await options.value('API key')).toBe('');
        app.model.script(calls('get_weather', { city: 'Paris' }));
        await options.click('Test');
        await options.waitForText('scripted works');
        expect(app.network.requests('model.test').findLast(({ method }) => method === 'POST')).toMatchObject({
          url: `${final}/chat/completions`,
          headers: { authorization: 'Bearer sk-one' },
        });
      }
      expect(await app.rows('models')).toMatchObject([{ model: 'scripted' }]);
    });

    test('the names that scripts rely on match one control each, even loosely', async () => {
      const options = await openCustom(app, { ...SCRIPTED, 'Base URL': 'http://server.test' });
      await save(options);
      await options.click('Advanced');
      const names = await options.names();
      for (const name of ['Provider', 'Base URL', 'API key', 'Model', 'Save']) {
        expect(names.filter((each) => each.toLowerCase().includes(name.toLowerCase()))).toEqual([name]);
      }
      await options.fill('Model', 'other');
      await expect.poll(() => options.text()).not.toMatch(/saved/i);
    });

    test('a field that cannot be used says why, and nothing is stored', async () => {
      const options = await app.openOptions();
      for (const [fields, problem] of [
        [{}, 'Choose one.'],
        [{ 'Base URL': 'ftp://model.test' }, 'must start with http'],
        [{ 'Base URL': 'model.test', 'API key': 'sk-...abcd' }, 'shortened form of a key'],
        [{ 'API key': 'sk-one' }, 'or press List'],
      ] as const) {
        await fill(options, fields);
        await options.click('Save');
        await options.waitForText(problem);
      }
      expect(await app.rows('models')).toEqual([]);
      expect(await app.rows('keys')).toEqual([]);
    });

    test('a typed key goes nowhere until asked, and is dropped with its provider', async () => {
      await app.grantHosts(ALL_SITES);
      const options = await app.openOptions();
      await options.select('Provider', 'DeepSeek');
      await options.fill('API key', 'sk-deepseek');
      await options.select('Provider', 'Custom');
      await expect.poll(() => options.value('API key')).toBe('');

      await fill(options, { 'Base URL': 'http://first.test', 'API key': 'sk-one' });
      await options.fill('Base URL', 'http://second.test');
      await options.click('Model');
      await options.fill('Base URL', 'http://model.test');
      await options.click('List');
      await expect.poll(() => suggestions(options)).toEqual(['scripted']);
      const withKeys = app.network.requests().filter(({ headers }) => headers.authorization);
      expect(withKeys.map(({ url }) => url)).toEqual(['http://model.test/v1/models']);
      await expect.poll(() => options.value('Model')).toBe('scripted');
    });

    test('extra headers are kept like a key, and go with every request until they are forgotten', async () => {
      const team = 'Zq81xwLp02RtVb';
      const options = await openCustom(app, SCRIPTED);
      await options.click('Advanced');
      await options.fill('Extra headers', 'Cookie: a=1');
      await options.click('Save');
      await options.waitForText('does not let an extension set "Cookie"');
      await options.select('Reasoning effort', 'Low');
      await save(options, { 'Extra headers': `X-Team: ${team}`, 'Output limit': '2,000' });
      await expect.poll(() => options.value('Extra headers')).toBe('');

      app.model.script(says('One.'), says('Two.'));
      const panel = await app.openPanel();
      await panel.ask(`Is ${team} right?`);
      expect(JSON.parse(app.model.requests[0].raw)).toMatchObject({ max_tokens: 2000, reasoning_effort: 'low' });
      expect(JSON.stringify([await app.rows('models'), await app.entries()])).not.toContain(team);

      await options.click('Forget headers');
      await expect.poll(async () => JSON.stringify(await app.rows('keys'))).not.toContain(team);
      await panel.ask('And now?');
      expect(app.model.requests.map(({ headers }) => headers['x-team'])).toEqual([team, undefined]);
    });

    test('a server that lists nothing still takes a typed name', async () => {
      app.network.mount({ 'bare.test': () => new Response('Not found', { status: 404 }) });
      const options = await openCustom(app, { 'Base URL': 'http://bare.test' });
      await options.click('List');
      await options.waitForText('does not list its models');
      await save(options, { Model: 'typed' });
      expect(await app.rows('models')).toMatchObject([{ baseUrl: 'http://bare.test/v1', model: 'typed' }]);
    });

    test('Test tells the faults apart', async () => {
      const options = await openCustom(app, SCRIPTED);
      const always = (step: Step) => scriptedModel(step, step, step).handler;
      for (const [handler, verdict] of [
        [always(fails(401, 'Incorrect API key provided')), 'did not accept the API key'],
        [always(fails(402, 'Insufficient Balance')), 'is out of credit'],
        [html('<title>Welcome</title>'), 'There is no model API at http://model.test/v1'],
        [down, 'cannot be reached'],
        [always(fails(404, 'The model `scripted` does not exist')), 'does not have the model "scripted"'],
        [scriptedModel(fails(400, 'scripted does not support tools'), says('Hi')).handler, 'It can still chat'],
      ] as const) {
        app.network.mount({ 'model.test': handler });
        await options.click('Test');
        await options.waitForText(verdict);
      }
      expect(await app.rows('keys')).toEqual([]);
    });

    test('several models are kept, and each key goes only to its own server', async () => {
      await app.openPanel();
      const second = scriptedModel(says('From the second.'));
      app.network.mount({ 'second.test': second.handler });
      const options = await openCustom(app, SCRIPTED);
      await save(options);
      await options.click('Add another');
      await expect.poll(() => options.value('Model')).toBe('');
      await options.select('Provider', 'Custom');
      await save(options, { 'Base URL': 'http://second.test', 'API key': 'sk-two', Model: 'zeta' });
      await options.click('Make default');
      await expect.poll(() => app.panel.text('.model-picker > span')).toBe('zeta');
      await app.panel.ask('Hello');
      await expect.poll(() => app.panel.transcript()).toContain('From the second.');

      // Saving again with the key's box empty keeps the key.
      await options.click(/^scripted/);
      await expect.poll(() => options.value('Model')).toBe('scripted');
      await options.click('Advanced');
      await save(options, { 'Context size': '32k', 'Input price': '$0,50', 'Output price': '2' });
      app.model.script(says('From the first.'));
      await app.panel.click('New chat');
      await app.panel.select('Model', 'scripted');
      await app.panel.ask('Hello');
      expect(keysSentTo(app, 'model.test')).toEqual(['Bearer sk-one']);
      expect(keysSentTo(app, 'second.test')).toEqual(['Bearer sk-two']);

      await options.click('Remove zeta');
      await options.click('Remove both');
      await expect
        .poll(() => app.rows('models'))
        .toMatchObject([{ model: 'scripted', contextTokens: 32_000, price: { input: 0.5, output: 2 } }]);
      await expect.poll(() => app.rows('keys')).toMatchObject([{ key: 'sk-one' }]);
    });

    test('another provider, address or account adds a set-up, and an old chat follows only a move', async () => {
      await app.openPanel();
      const second = scriptedModel(says('Moved.'));
      app.network.mount({ 'second.test': second.handler });
      const options = await openCustom(app, SCRIPTED);
      await save(options);
      const [{ id }] = await app.rows('models');
      app.model.script(says('One.'), says('Two.'));
      await app.panel.ask('Hello');

      await options.select('Provider', 'DeepSeek');
      await options.waitForText('New set-up');
      await save(options, { 'API key': 'sk-deepseek', Model: 'deep' });
      await options.select('Provider', 'Custom');
      await save(options, { ...SCRIPTED, 'API key': 'sk-work' });
      await options.waitForText('scripted #2');
      await save(options, { 'Base URL': 'http://second.test', Model: 'keyless' });
      await options.waitForText('Edit this set-up');
      await options.fill('Base URL', 'http://model.test');
      await options.select('Copy the key of', 'scripted #2');
      await save(options, { Model: 'copy' });
      const keys = (await app.rows('keys')).map(({ key }) => key);
      expect(keys.sort()).toEqual(['sk-deepseek', 'sk-one', 'sk-work', 'sk-work']);
      expect([await setting(app, 'modelId'), (await app.rows('models')).length]).toEqual([id, 5]);
      await app.panel.ask('Again');
      expect(app.model.requests.map(({ headers }) => headers.authorization)).toEqual([
        'Bearer sk-one',
        'Bearer sk-one',
      ]);

      await options.click(/^scripted model\.test/);
      await expect.poll(() => options.value('Model')).toBe('scripted');
      await options.fill('Base URL', 'http://second.test');
      await options.click(MOVE);
      await save(options);
      await app.panel.ask('And now?');
      expect(second.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer sk-one']);
    });

    test('a key that was pasted into the open chat goes from it when it is saved', async () => {
      await app.openPanel();
      const key = 'sk-Zq81mVt0aLx7Zq81';
      await app.panel.ask(`Here it is: ${key}`);
      await app.setUpModel({ key });
      await app.panel.waitForText('Here it is: [key removed]');
      await expect.poll(() => app.panel.text()).not.toContain(key);
    });

    test('access that the browser took away can be granted again, and the models then list unasked', async () => {
      const options = await openCustom(app, SCRIPTED);
      await save(options);
      await expect.poll(() => app.grantedHosts()).toEqual(['http://model.test/*']);
      await app.revokeHosts(['http://model.test/*']);
      await options.click('Grant access');
      await options.waitForGone('Grant access');
      expect(await app.grantedHosts()).toEqual(['http://model.test/*']);
      await options.click('Model');
      await expect.poll(() => suggestions(options)).toEqual(['scripted']);
    });

    test('one click finds a local server, or says how to start one', async () => {
      const options = await app.openOptions();
      await options.click('Find a local server');
      await options.waitForText('Nothing answered');
      app.network.mount({ 'localhost:1234': scriptedModel().handler });
      await options.click('Find a local server');
      await options.waitForText('Found LM Studio');
      await save(options);
      expect(await app.rows('models')).toMatchObject([
        { provider: 'lmstudio', baseUrl: 'http://localhost:1234/v1', model: 'scripted' },
      ]);
    });

    test('limits are read as people type them, and a run obeys them', async () => {
      await app.openPanel();
      await app.setUpModel();
      const options = await app.openOptions('#limits');
      await fill(options, { Steps: '1', Tokens: '250 000', 'US dollars': '1,500' });
      await options.click('Save');
      await options.waitForText('could mean 1500 or 1.5');
      expect(await setting(app, 'limits')).toBeUndefined();
      await save(options, { 'US dollars': '$0,50' });
      expect(await setting(app, 'limits')).toEqual({ steps: 1, tokens: 250_000, dollars: 0.5 });

      app.model.script(calls('calculate', { expression: '1+1' }));
      await app.panel.ask('Add');
      await app.panel.waitFor('Continue');
    });

    test('a tool that is switched off is not offered to the model', async () => {
      await app.openPanel();
      await app.setUpModel();
      const options = await app.openOptions('#tools');
      await options.fill(/^Calculate.*calls a minute/, '1,000');
      await options.click('Look up the weather');
      await expect.poll(() => setting(app, 'toolsOff')).toEqual(['get_weather']);
      expect(await setting(app, 'perMinute')).toEqual({ calculate: 1000 });

      app.model.script(says('Hello.'));
      await app.panel.ask('Hello');
      const offered = app.model.requests[0]?.tools?.map((tool) => tool.function.name);
      expect(offered).toContain('calculate');
      expect(offered).not.toContain('get_weather');
    });

    test('a search engine is stored with its address or key, and its host permission', async () => {
      const options = await app.openOptions('#tools');
      await options.select('Search engine', 'SearXNG');
      await save(options, { 'SearXNG URL': 'searx.test/search?q=lamps' });
      expect(await setting(app, 'search')).toEqual({ engine: 'searxng', url: 'https://searx.test' });
      await expect.poll(() => app.grantedHosts()).toContain('https://searx.test/*');

      await options.select('Search engine', 'Brave Search');
      await save(options, { 'Search key': ' BSA-one ' });
      expect(await app.rows('keys')).toEqual([{ server: 'https://api.search.brave.com', key: 'BSA-one' }]);
      await expect.poll(() => app.grantedHosts()).toContain('https://api.search.brave.com/*');
    });

    test('a site is added as typed, allowed, blocked and removed', async () => {
      const options = await app.openOptions('#sites');
      await options.fill('Site', 'two words');
      await options.click('Add site');
      await options.waitForText('Type one web address');
      await options.fill('Site', ' *.Shop.test/cart ');
      await options.click('Add site');
      await options.click('Read pages: Allow');
      await expect
        .poll(() => app.rows('rules'))
        .toMatchObject([{ site: 'https://shop.test', subdomains: true, tools: { read_page: 'allow' } }]);
      await expect.poll(() => app.grantedHosts()).toEqual(['https://*.shop.test/*']);

      await options.click('Block');
      await expect.poll(() => app.rows('rules')).toMatchObject([{ blocked: true }]);
      await options.click('Remove shop.test');
      await options.waitForText('No rules yet');
      await expect.poll(() => app.grantedHosts()).toEqual([]);
    });

    test('a grant for one chat is listed under its title, and once revoked is asked for again', async () => {
      await app.openPanel();
      await app.setUpModel();
      app.network.mount({ 'shop.test': html('<title>Lamps</title><p>A lamp costs 20.</p>') });
      const shop = await app.openTab('http://shop.test/');
      app.model.script(calls('read_page'), says('Twenty.'), calls('read_page'), says('I may not.'));
      await app.panel.send('Price of a lamp');
      await app.panel.answer('Allow for this chat');
      await app.panel.finished();

      const options = await app.openOptions('#sites');
      await options.waitForText('In “Price of a lamp”');
      await options.click(/^Revoke .*shop\.test/);
      await options.waitForText('Nothing yet');
      await shop.activate();
      await app.panel.send('Look again');
      await app.panel.answer('Deny');
      await app.panel.finished();
    });

    test('no section scrolls sideways at 250 px, even with long names', async () => {
      const long = 'a-very-long-name'.repeat(3);
      await app.setUpModel({ baseUrl: `http://${long}.test/v1`, model: long });
      const options = await app.openOptions('#sites');
      await options.page.setViewport({ width: 250, height: 800 });
      await options.fill('Site', `${long}.test`);
      await options.click('Add site');
      for (const [section, control] of [
        ['Sites', 'Block'],
        ['Tools', 'Search engine'],
        ['Limits', 'Summarise with'],
        ['Set-up', 'Add another'],
      ] as const) {
        await options.click(section);
        await options.waitFor(control);
        expect(await options.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(250);
      }
    });

    test('reading public pages brings the permission for all sites, and goes with it', async () => {
      const options = await app.openOptions('#sites');
      await options.click('Read public pages without asking');
      await expect.poll(() => app.grantedHosts()).toEqual(expect.arrayContaining(ALL_SITES));
      await expect.poll(() => setting(app, 'readPublicPages')).toBe(true);
      await options.click('Take back');
      await expect.poll(() => app.grantedHosts()).toEqual([]);
      await expect.poll(() => setting(app, 'readPublicPages')).toBe(false);
    });
  },
  { model: false, panel: false },
);

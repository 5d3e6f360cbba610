import { expect, test } from 'vitest';
import type { Browser } from 'wxt/browser';
import { hostPatternsWithTwins } from '@/permissions/sites';
import { allow, converse } from '@/tests/acting/conversation';
import { describeInBrowsers, renew } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, says } from '@/tests/support/scripted-model';
import type { Handler } from '@/tests/support/serve';
import { sitesOf } from '@/tests/support/sites';

declare const chrome: typeof Browser;

const moved = (location: string, status = 302, headers = {}): Handler => {
  return () => new Response(null, { status, headers: { location, ...headers } });
};

/** Each way in which a server can pass a tab on. */
const WAYS: Record<string, (to: string) => Handler> = {
  found: (to) => moved(to, 302, { 'content-type': 'application/binary' }),
  cached: (to) => moved(to, 301, { 'cache-control': 'max-age=600' }),
  chain: (to) => moved(`found?to=${encodeURIComponent(to)}`, 307),
  header: (to) => () => new Response('Wait', { headers: { refresh: `1; url=${to}` } }),
  meta: (to) => html(`<meta http-equiv="Refresh" content="1;URL='${to}'">`),
  script: (to) => html(`<script>location = '${to}'</script>`),
  loaded: (to) => html(`<body onload="setTimeout(() => location.replace('${to}'))">`),
  form: (to) =>
    html(
      `<form method="post" action="${to}"><input name="ticket" value="7"></form><script>document.forms[0].submit()</script>`,
    ),
};

const redirector: Handler = (request) => {
  const { pathname, searchParams } = new URL(request.url);
  const way = WAYS[pathname.slice(1)]?.(searchParams.get('to') ?? '');
  return (way ?? html('<p>The code is 4711.</p>'))(request);
};
const via = (way: string, to: string, site = 'http://a.test') => `${site}/${way}?to=${encodeURIComponent(to)}`;

function deferred() {
  let resolve!: (value: string) => void;
  const promise = new Promise<string>((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

describeInBrowsers('hops in a tab', (app) => {
  const { cards, lastResult, received } = sitesOf(app);
  const tabUrl = (id: number) => app.inExtension(async (id) => (await chrome.tabs.get(id)).url, id);

  async function onA(handler = redirector, site = 'http://a.test') {
    app.network.mount({ 'a.test': handler, 'www.a.test': handler, 'b.test': html('<p>This is B.</p>') });
    await allow(app, site, ['read_page', 'open_page']);
    await app.grantHosts(hostPatternsWithTwins(site));
    const tab = await app.openTab(`${site}/`);
    await app.panel.waitForText('a.test');
    return tab;
  }

  test('the first address that a browser opens is held too', async () => {
    // This is about a browser that has not used these APIs yet.
    await renew(app);
    await app.openPanel();
    app.network.mount({ 'a.test': redirector });
    await allow(app, 'http://a.test', ['open_page']);
    await allow(app, 'http://b.test', [], true);
    app.model.script(calls('open_page', { url: via('found', 'http://b.test/') }), says('Blocked.'));
    await app.panel.ask('Open it');
    expect([lastResult().error.code, received('b.test')]).toEqual(['denied', []]);
  });

  test('however a redirector passes the tab on, a blocked site gets nothing', async () => {
    const own = await onA();
    await own.goto(via('cached', 'http://b.test/cached?4711'));
    app.network.reset();
    app.network.mount({ 'a.test': redirector, 'model.test': (request) => app.model.handler(request) });
    await own.goto('http://a.test/');
    await allow(app, 'http://b.test', [], true);
    const chat = await converse(app);
    const { tab } = (await chat.call('open_page', { url: 'http://a.test/' })).result;
    for (const way of Object.keys(WAYS)) {
      const url = via(way, `http://b.test/${way}?4711`);
      expect([way, (await chat.call('open_page', { url, tab })).error?.code]).toEqual([way, 'denied']);
    }
    for (const url of [
      via('found', '//b.test/'),
      via('script', '//b.test/'),
      via('found', '//b.test/', 'http://a.test.'),
    ])
      expect([url, (await chat.call('open_page', { url })).error?.code]).toEqual([url, 'denied']);
    await chat.end();
    expect(received('b.test')).toEqual([]);
    expect(await cards()).toBe(0);
    expect(JSON.stringify(app.model.requests.flatMap(({ results }) => results))).not.toContain('b.test');
  });

  test('another site is asked for before the hop, each address is requested once, and the receipt names all', async () => {
    await onA();
    const [target, form] = ['http://b.test/?4711', via('form', 'http://b.test/in')];
    const chat = await converse(app);
    await chat.call('read_page');
    const denied = chat.call('open_page', { url: via('script', target) });
    await app.panel.answer('Deny');
    expect((await denied).error.code).toBe('denied');

    const opened = chat.call('open_page', { url: via('chain', target) });
    await app.panel.waitFor('Allow once');
    await app.panel.waitForText(target);
    expect(received('b.test')).toEqual([]);
    await app.panel.answer('Allow once');
    const { tab, note } = (await opened).result;
    expect([await tabUrl(tab), note]).toEqual([target, 'It led on to b.test.']);

    const posted = chat.call('open_page', { url: form });
    await app.panel.answer('Allow once');
    await posted;
    await chat.end();
    expect(received('b.test')).toEqual([target, 'http://b.test/in']);
    expect(app.network.requests('b.test').find(({ method }) => method === 'POST')?.body).toBe('ticket=7');
    const first = [via('script', target), via('chain', target), via('found', target), form];
    expect(received('a.test').slice(1)).toEqual(first);
    await app.panel.click(/^Receipt/);
    for (const address of [...first, target]) await app.panel.waitForText(`GET ${address}`);
  });

  test('a sign-in within a site, its twin and its upgrade need no card, and keep their cookies', async () => {
    const steps: Record<string, Handler> = {
      'http://a.test/inbox': moved('https://a.test/inbox', 301),
      'https://a.test/inbox': moved('//www.a.test/login'),
      'https://www.a.test/login': moved('check', 303, { 'set-cookie': 'session=1; SameSite=Strict' }),
      'https://www.a.test/check': html(`<script>location.href = '/home' + location.hash</script>`),
    };
    await onA((request) => (steps[request.url] ?? html(`<p>Cookie: ${request.headers.get('cookie')}`))(request));
    const chat = await converse(app);
    expect((await chat.call('open_page', { url: 'http://a.test/inbox#new' })).result).toEqual({
      tab: expect.any(Number),
    });
    expect((await chat.call('read_page')).result).toMatchObject({
      url: 'https://www.a.test/home#new',
      text: 'Cookie: session=1',
    });
    await chat.end();
    expect(await cards()).toBe(0);
  });

  test('a redirect to the same address is made once, whatever its body does, and an address without a page leaves no tab', async () => {
    await onA((request) => {
      if (request.url.endsWith('/nothing')) return new Response(null, { status: 204 });
      if (!request.url.endsWith('/once') || request.headers.has('cookie')) return redirector(request);
      const headers = { location: '/once', 'set-cookie': 'seen=1; Path=/once', 'content-type': 'text/html' };
      return new Response('<script>location = "/body"</script>', { status: 302, headers });
    });
    const tabs = () => app.inExtension(async () => (await chrome.tabs.query({})).length);
    const chat = await converse(app);
    await chat.call('open_page', { url: 'http://a.test/once#part' });
    expect((await chat.call('read_page')).result).toMatchObject({
      url: 'http://a.test/once#part',
      text: 'The code is 4711.',
    });
    expect(received('a.test').slice(1)).toEqual(['http://a.test/once', 'http://a.test/once']);
    const before = await tabs();
    expect((await chat.call('open_page', { url: 'http://a.test/nothing' })).error?.code).toBe('not_opened');
    expect(await tabs()).toBe(before);
    await chat.end();
  });

  test('a page that sets out later stays within its site until the user touches it', async () => {
    const later = html(`<button onclick="location = 'http://b.test/clicked'">Go</button>
      <script>fetch('/cue').then((reply) => reply.text()).then((to) => (location = to))</script>`);
    let cue = deferred();
    await onA(async (request) => {
      const { pathname } = new URL(request.url);
      return pathname === '/cue'
        ? new Response(await cue.promise)
        : (pathname === '/later' ? later : redirector)(request);
    });
    const chat = await converse(app);
    const note = async () => (await chat.call('read_page')).result?.note;
    await chat.call('open_page', { url: 'http://a.test/later?1' });
    cue.resolve(via('script', 'http://b.test/?first'));
    await expect.poll(note, { interval: 500 }).toContain('tried to go on to http://b.test/?first');

    cue = deferred();
    await chat.call('open_page', { url: 'http://a.test/later?2' });
    cue.resolve('http://b.test/?second');
    await expect.poll(note, { interval: 500 }).toContain('tried to go on to http://b.test/?second');
    await chat.end();
    expect(received('b.test')).toEqual([]);

    await (await app.findTab('http://a.test/later?2')).click('Go');
    await expect.poll(() => received('b.test')).toEqual(['http://b.test/clicked']);
  });

  test.each(['Stop', 'the worker’s death'])('other tabs go on meanwhile, and %s leaves no hold behind', async (end) => {
    const answer = deferred();
    const own = await onA(async (request) => {
      if (request.url.includes('held')) await answer.promise;
      return redirector(request);
    });
    const url = via('found', 'http://b.test/held');
    app.model.script(calls('open_page', { url }), ...(end === 'Stop' ? [] : [says('Unsure.')]));
    await app.panel.send('Open it');
    await expect.poll(() => received('a.test')).toContain(url);
    for (const way of ['found', 'script']) {
      await own.goto(via(way, `http://b.test/${way}`));
      await expect.poll(() => received('b.test')).toContain(`http://b.test/${way}`);
    }

    await (end === 'Stop' ? app.panel.click('Stop') : app.killWorker());
    await app.panel.finished();
    const leftOver = () =>
      app.inExtension(async () => [
        (await chrome.declarativeNetRequest.getSessionRules()).length,
        (await chrome.scripting.getRegisteredContentScripts()).length,
      ]);
    await expect.poll(leftOver).toEqual([1, 0]);
    answer.resolve('');
    await own.goto(via('found', 'http://b.test/after'));
    expect(received('b.test')).toEqual(['http://b.test/found', 'http://b.test/script', 'http://b.test/after']);
  });

  test('a site’s service worker cannot carry the tab past the hold', async () => {
    const worker = `oninstall = () => skipWaiting(); onfetch = (event) => event.respondWith(fetch(event.request));`;
    const own = await onA(
      (request) =>
        request.url.endsWith('/worker.js')
          ? new Response(worker, { headers: { 'content-type': 'text/javascript' } })
          : redirector(request),
      'https://a.test',
    );
    await own.evaluate(async () => {
      await navigator.serviceWorker.register('/worker.js');
      await navigator.serviceWorker.ready;
    });
    await allow(app, 'http://b.test', [], true);
    const chat = await converse(app);
    const { error } = await chat.call('open_page', { url: via('found', 'http://b.test/', 'https://a.test') });
    await chat.end();
    expect([error.code, received('b.test')]).toEqual(['denied', []]);
  });
});

import { expect, test } from 'vitest';
import { describeInBrowsers } from '@/tests/support/browser';
import { MODEL_HOST, MODEL_KEY } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { calls, fails, held, says, together } from '@/tests/support/scripted-model';

const ARTICLE = html(`<title>Bees in winter</title><nav><a href="/">Home</a></nav>
  <article><h1>Bees in winter</h1><p>The colony forms a cluster and keeps its queen at 20 degrees.</p></article>`);

describeInBrowsers('a chat', (app) => {
  const endings = async () => (await app.entries()).flatMap((entry) => (entry.type === 'end' ? [entry.outcome] : []));

  test('the options page opens on install', () => {
    expect(app.openedOnInstall).toContain('/options.html');
  });

  test('two calls of one step run side by side and reach the model in order', async () => {
    // No forecast is answered until both have been asked for.
    const forecast = app.services.hosts['api.open-meteo.com'];
    const waiting = [];
    app.network.mount({
      'api.open-meteo.com': async (request) => {
        await new Promise((release) => {
          if (waiting.push(release) === 2) for (const each of waiting) each();
        });
        return forecast(request);
      },
    });
    app.model.script(
      together(calls('get_weather', { city: 'Москва' }), calls('get_weather', { city: 'Токио' })),
      says('It is warmer in **Токио**.'),
    );

    await app.panel.ask('Where is it warmer, Москва or Токио?');

    expect(app.model.requests[1].results).toMatchObject([
      { ok: true, result: { temperature: -7 } },
      { ok: true, result: { temperature: 12 } },
    ]);
    expect(app.network.requests('wttr.in')).toEqual([]);
    await app.panel.waitForText('It is warmer in Токио.');
    await expect.poll(() => app.panel.transcript()).toMatch(/weather in\s+Москва.*weather in\s+Токио/s);
  });

  test('(100+200)*0.85 is 255', async () => {
    app.model.script(calls('calculate', { expression: '(100+200)*0.85' }), ({ results }) =>
      says(`That makes ${results[0].result.value}.`),
    );
    await app.panel.fill('Message', 'What is (100+200)*0.85?');
    await app.panel.click('Send');

    await app.panel.waitForText('That makes 255.');
    await app.panel.finished();
    expect(await app.panel.value('Message')).toBe('');
    expect(app.model.requests[0].headers.authorization).toBe(`Bearer ${MODEL_KEY}`);
  });

  test('a page reaches the model only after its approval', async () => {
    app.network.mount({ 'bees.test': ARTICLE });
    app.model.script(calls('read_page'), says('Bees huddle to keep warm.'));
    await app.openTab('http://bees.test/winter');

    await app.panel.send('Summarise this page');
    await app.panel.waitFor('Allow once');
    await expect.poll(() => app.panel.transcript()).toContain('bees.test');
    expect(app.model.requests).toHaveLength(1);
    expect(app.model.requests[0].raw).not.toContain('cluster');
    await app.panel.answer('Allow once');

    await app.panel.waitForText('Bees huddle to keep warm.');
    expect(app.model.requests[1].results).toMatchObject([
      { ok: true, result: { title: 'Bees in winter', text: expect.stringContaining('keeps its queen at 20 degrees') } },
    ]);
  });

  test('Stop hangs up on the model and keeps the text so far', async () => {
    const story = held(says('Once upon a time'));
    app.model.script(story);
    await app.panel.send('Tell me a story');
    await app.panel.waitForText('Once upon a time');

    await app.panel.click('Stop');
    await story.aborted;
    await app.panel.finished();

    expect(await endings()).toEqual(['stopped']);
    expect(await app.entries()).toContainEqual(
      expect.objectContaining({ type: 'assistant', text: 'Once upon a time' }),
    );
    await app.panel.waitForText('Once upon a time');
  });

  test('a run resumes by itself after the worker is killed, and repeats no finished call', async () => {
    const interrupted = held(says('Half an ans'));
    app.model.script(calls('get_weather', { city: 'Oslo' }), interrupted, says('It is cold in Oslo.'));
    await app.panel.send('Weather in Oslo?');
    await app.panel.waitForText('Half an ans');

    await app.killWorker();
    await interrupted.aborted;

    await app.panel.waitForText('It is cold in Oslo.');
    await app.panel.finished();
    expect(await app.panel.transcript()).not.toContain('Half an ans');
    expect(app.model.requests[2].raw).toBe(app.model.requests[1].raw);
    expect(app.network.requests('api.open-meteo.com')).toHaveLength(1);
    expect(await endings()).toEqual(['done']);
  });

  test('a run goes on while the panel is closed', async () => {
    const first = held();
    app.model.script(first, says('It is 42.'));
    await app.panel.send('Six times seven?');
    await first.arrived;

    await app.closePanel();
    first.release(calls('calculate', { expression: '6*7' }));
    await expect.poll(endings).toEqual(['done']);

    await app.openPanel();
    await app.panel.waitForText('It is 42.');
  });

  test('a failed request says why and keeps the message for Retry', async () => {
    app.model.script(fails(401, 'Incorrect API key provided'));
    await app.panel.ask('A message that took long to write');

    await app.panel.waitFor('Retry');
    await expect.poll(() => app.panel.transcript()).toMatch(/A message that took long to write.*\bkey\b/s);

    app.model.script(says('Got it this time.'));
    await app.panel.click('Retry');
    await app.panel.waitForText('Got it this time.');
    expect(app.model.requests[1].raw).toContain('A message that took long to write');
  });

  test("Origin is removed from Sidehand's requests, and from no page's", async () => {
    app.model.script(says('Hello.'));
    await app.panel.ask('Hi');
    app.network.mount({ 'app.test': html('<title>Another local app</title>') });
    const tab = await app.openTab('http://app.test/');
    await tab.evaluate((url) => fetch(url, { method: 'POST', mode: 'no-cors' }), `http://${MODEL_HOST}/from-page`);

    const origins = (path) =>
      app.network.requests(MODEL_HOST).flatMap(({ url, headers }) => (url.endsWith(path) ? [headers.origin] : []));
    expect(origins('/chat/completions')).toEqual([undefined]);
    expect(origins('/from-page')).toEqual(['http://app.test']);
  });

  test('a server that refuses the origin is asked once, and the panel offers the fix', async () => {
    // Without the host permission the browser leaves Origin on, and Ollama answers with an empty 403.
    await app.setUpModel({ baseUrl: 'http://ollama.test/v1', model: 'local' });
    await app.revokeHosts(['http://ollama.test/*']);
    app.network.mount({
      'ollama.test': (request) =>
        request.headers.has('origin') ? new Response(null, { status: 403 }) : app.model.handler(request),
    });
    await app.panel.select('Model', 'local');
    await app.panel.ask('Hi');

    await app.panel.waitForText('does not let Sidehand reach ollama.test');
    expect((await app.entries()).filter(({ type }) => type === 'request')).toHaveLength(1);

    app.model.script(says('Hello at last.'));
    await app.panel.click('Retry');
    await app.panel.waitForText('Hello at last.');
  });

  test('chats and the key survive a browser restart', async () => {
    app.model.script(says('Noted: the code is 4711.'), says('It was 4711.'));
    await app.panel.ask('Keep the code 4711');

    await app.restart();
    await app.openPanel();
    await app.panel.click('Past chats');
    await app.panel.click(/^Keep the code 4711/);
    await app.panel.waitForText('Noted: the code is 4711.');
    await app.panel.ask('What was it?');

    await app.panel.waitForText('It was 4711.');
    expect(app.model.requests[1].raw).toContain('Noted: the code is 4711.');
    expect(app.model.requests[1].headers).toMatchObject({ authorization: `Bearer ${MODEL_KEY}` });
    expect(app.model.requests[1].headers).not.toHaveProperty('origin');
  });

  test('/weather, /calc and /read work with no model and no key', async () => {
    await app.reset({ asInstalled: true });
    app.network.mount({ 'bees.test': ARTICLE });
    await app.openTab('http://bees.test/winter');
    const panel = await app.openPanel();
    expect(await app.rows('models')).toEqual([]);

    await panel.ask('/weather 北京');
    await panel.waitForText(/[-−]2\s?°/);
    await panel.ask('/calc 0.1 + 0.2');
    await panel.waitForText(/\b0\.3\b/);
    await panel.ask('/read');
    await panel.waitForText('keeps its queen at 20 degrees');

    expect(app.network.requests(MODEL_HOST)).toEqual([]);
  });
});

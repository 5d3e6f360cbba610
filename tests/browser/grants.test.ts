import { describe, expect, test } from 'vitest';
import type { Browser as Extension } from 'wxt/browser';
import { command } from '@/tests/acting/conversation';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, type ModelRequest, type Step, says, together } from '@/tests/support/scripted-model';
import { sitesOf } from '@/tests/support/sites';

declare const chrome: typeof Extension;

describeInBrowsers('grants', (app) => {
  const { allowAlways, cards, lastResult, received } = sitesOf(app);

  async function open(host: string) {
    app.network.mount({ [host]: html(`<title>${host}</title><p>The lamp at ${host} costs 40 euros.</p>`) });
    await app.openTab(`http://${host}/`);
    await app.panel.waitForText(host.replace(/^www\./, ''));
  }

  /** Runs a task in a new chat, saying yes for good to each card, and counts the cards. */
  async function cardsFor(task: string, script: Step[], button?: string) {
    const before = await cards();
    app.model.script(...script, says('Done.'));
    await app.panel.click('New chat');
    await app.panel.send(task);
    const isOver = async () =>
      (await app.rows('queue')).length === 0 && (await app.rows('chats')).every(({ state }) => state === 'idle');
    for (;;) {
      const next = await app.panel.waitUntil('a card or the end', async () =>
        (await app.panel.has('Deny')) ? 'card' : (await isOver()) && 'end',
      );
      if (next === 'end') break;
      const answered = (await app.entries()).filter(({ type }) => type === 'answer').length;
      const card = (await app.entries())
        .filter((entry) => entry.type === 'question')
        .toSorted((a, b) => a.time - b.time)[answered];
      if (!card) continue;
      const widest = card.choices.includes('chat') ? 'Allow for this chat' : 'Allow once';
      await app.panel.answer(button ?? (card.choices.includes('always') ? 'Always allow' : widest));
    }
    expect(app.model.requests.at(-1)?.results.filter(({ ok }) => !ok)).toEqual([]);
    return (await cards()) - before;
  }

  describe('the prompt budget, the first time and then with standing grants', () => {
    test('weather and arithmetic: 0', async () => {
      const script = [
        together(calls('get_weather', { city: 'Oslo' }), calls('calculate', { expression: '100 USD to RUB' })),
      ];
      expect(await cardsFor('Weather in Oslo, and 100 dollars in roubles', script)).toBe(0);
    });

    test('summarise this tab: 1, then 0, also after the worker is killed', async () => {
      await open('a.test');
      expect(await cardsFor('Summarise this tab', [calls('read_page')])).toBe(1);
      await app.killWorker();
      expect(await cardsFor('Summarise this tab', [calls('read_page')])).toBe(0);
    });

    test('compare two tabs, then search for reviews: 3, then 1', async () => {
      await open('a.test');
      await open('b.test');
      const script = [
        calls('list_tabs'),
        ({ results }: ModelRequest) =>
          together(...results[0].result.tabs.map(({ id }) => calls('read_page', { tab: id }))),
        calls('search_web', { query: 'lamp 40 euros reviews' }),
      ];
      expect(await cardsFor('Compare my two tabs, then search for reviews', script)).toBe(3);
      expect(await cardsFor('Compare my two tabs, then search for reviews', script)).toBe(1);
    });

    test('query my table: 0; fill a form from it and submit: 3, then 2; edit a draft there: 0', async () => {
      await app.panel.attach({ name: 'people.csv', content: 'name,age\nAda,36\nBo,41\n' });
      await app.panel.waitForText('Saved as the table');
      const query = calls('query_database', { sql: 'SELECT name FROM people' });
      expect(await cardsFor('Who is in my table?', [query])).toBe(0);

      const form = '<form method="post"><label>Name <input name="n"></label><button>Submit</button></form>';
      app.network.mount({ 'a.test': html(form) });
      await app.openTab('http://a.test/');
      await app.panel.waitFor(/^Site access for a\.test/);
      let refs: number[] = [];
      const script = [
        query,
        // The result is drawn above the card, and would move its buttons from under a click.
        () => app.panel.waitFor('Download CSV').then(() => calls('read_page', { view: 'controls' })),
        ({ results }: ModelRequest) => {
          refs = [...results[0].result.text.matchAll(/^\s*\[(\d+)\]/gm)].map(([, ref]) => Number(ref));
          return calls('act_on_page', { actions: [{ do: 'type', ref: refs[0], value: 'Ada' }] });
        },
        () => calls('act_on_page', { actions: [{ do: 'click', ref: refs[1] }] }),
      ];
      expect(await cardsFor('Fill the form from my table and submit it', script)).toBe(3);
      expect(await cardsFor('Fill the form from my table and submit it', script)).toBe(2);
      expect(app.network.requests('a.test').flatMap(({ body }) => body || [])).toEqual(['n=Ada', 'n=Ada']);

      // The table and a memory are in the profile, and neither is a reason to ask.
      await command(app, { type: 'save-memory', text: 'Signs as Ada' });
      expect(await cardsFor('Edit my draft', [calls('read_page', { view: 'controls' }), script[2]])).toBe(0);
    });
  });

  test('a revoked grant is asked for again, and the browser gets its permission back', async () => {
    await open('a.test');
    await cardsFor('Summarise this tab', [calls('read_page')]);
    expect(await app.grantedHosts()).toContain('http://a.test/*');

    const options = await app.openOptions('#sites');
    await options.click(/^Remove.*a\.test/);
    await expect.poll(() => app.grantedHosts()).toEqual(['http://model.test/*']);
    await options.close();
    await (await app.findTab('http://a.test/')).activate();
    await app.panel.waitFor(/^Site access for a\.test/);
    expect(await cardsFor('Summarise this tab', [calls('read_page')])).toBe(1);
  });

  test('a grant that is taken back on a site’s www twin is asked for again', async () => {
    await open('www.paper.test');
    app.network.mount({ 'paper.test': () => Response.redirect('http://www.paper.test/', 301) });
    const read = calls('read_page', { url: 'http://paper.test/' });
    expect(await cardsFor('Read the paper', [read])).toBe(1);
    await app.panel.click('Site access for paper.test: partly allowed');
    await app.panel.click('Read pages: Ask');
    await app.panel.waitFor('Site access for paper.test: asks first');
    await app.panel.press('Escape');

    const before = [received('paper.test'), received('www.paper.test')];
    app.model.script(read, says('I may not.'));
    await app.panel.click('New chat');
    await app.panel.send('Read the paper');
    await app.panel.waitForText('Not yet allowed on paper.test');
    await app.panel.answer('Deny');
    await app.panel.finished();
    expect([received('paper.test'), received('www.paper.test')]).toEqual(before);

    await app.panel.click(/^Site access for paper\.test/);
    await app.panel.click('Read pages: Never');
    await app.panel.waitFor('Site access for paper.test: partly denied');
  });

  test('a double click on a bin deletes one row, and Undo brings a block or a memory back', async () => {
    const options = await app.openOptions('#sites');
    const sites = async () => (await app.rows('rules')).map(({ site, blocked }) => [site, blocked]);
    await options.evaluate(async () => {
      for (const site of ['https://bank.test', 'https://clinic.test']) {
        const rule = { site, subdomains: false, blocked: true, public: false, tools: {} };
        await chrome.runtime.sendMessage({
          type: 'change-grants',
          rules: [rule],
          chat: [],
          removedRules: [],
          removedChat: [],
        });
      }
      await chrome.runtime.sendMessage({ type: 'save-memory', text: 'Is vegan' });
    });
    const [before, memories] = [await sites(), await app.rows('memories')];
    await options.waitFor('Remove clinic.test');
    const { x, y } = await options.withControl('Remove bank.test', (bin) => bin.getBoundingClientRect().toJSON());
    await options.click('Remove bank.test');
    await options.waitForGone('Remove bank.test');
    // The next row's bin is under the pointer now.
    await options.page.mouse.click(x + 16, y + 16, { count: 2 });

    await options.click('Memory');
    await options.click('Delete Is vegan');
    await options.waitForText('Deleted “Is vegan”');
    expect(await sites()).toEqual([['https://clinic.test', true]]);
    await options.click('Undo');
    await expect.poll(() => app.rows('memories')).toEqual(memories);
    await options.waitForText('Removed the block on bank.test');
    await options.evaluate(() => document.querySelector<HTMLElement>('.toast button')?.focus());
    await options.press('Enter');
    await expect.poll(sites).toEqual(before);
  });

  test('what is typed in the settings outlasts a change of section', async () => {
    const options = await app.openOptions('#instructions');
    await options.fill('Custom instructions', 'Be brief.');
    await options.click('Memory');
    await options.fill('New memory', 'Is vegan');
    expect(await options.evaluate(() => document.querySelector('[name=instructions]') !== null)).toBe(false);
    await options.click('Instructions');
    expect(await options.value('Custom instructions')).toBe('Be brief.');
    await options.click('Memory');
    expect(await options.value('New memory')).toBe('Is vegan');
  });

  test('a permission removed in the browser’s own settings is asked for again', async () => {
    app.network.mount({ 'b.test': html('<p>This is B.</p>') });
    await allowAlways('http://b.test');
    await app.revokeHosts(['http://b.test/*']);
    app.model.script(calls('read_page', { url: 'http://b.test/' }), says('Read.'));
    await app.panel.send('Read it');
    await app.panel.waitFor('Allow once');
    expect(received('b.test')).toEqual([]);

    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect(lastResult().result.text).toBe('This is B.');
  });

  test('a blocked site is not named to the model, as the current tab or in the list', async () => {
    await open('a.test');
    await open('clinic.test');
    await app.panel.click(/^Site access for clinic\.test/);
    await app.panel.click('Block this site');
    await app.panel.waitFor('Site access for clinic.test: blocked');
    await app.panel.press('Escape');
    app.model.script(together(calls('list_tabs'), calls('read_page')), says('I cannot.'));
    await app.panel.send('What is open?');
    await app.panel.answer('Allow once');
    await app.panel.finished();

    expect(app.model.requests[1].results).toMatchObject([
      { result: { tabs: [{ url: 'http://a.test/' }] } },
      { error: { code: 'denied' } },
    ]);
    expect(app.model.requests[1].raw).not.toContain('clinic');
  });

  test('the receipt says what was read, what went to which host, and the cost', async () => {
    await open('a.test');
    await cardsFor('Read this, and the weather', [
      together(calls('read_page'), calls('get_weather', { city: 'Oslo' })),
    ]);
    await app.panel.click(/^Receipt/);
    await app.panel.waitForText(
      /What was read.*a\.test.*What was sent.*model\.test.*geocoding-api\.open-meteo\.com.*name=Oslo.*What was changed\s+Nothing.*Tokens in\s+[\d,.k]+.*Price\s+unknown/s,
    );
  });

  test('a site that is marked public on the card no longer brings one', async () => {
    await open('a.test');
    app.model.script(
      calls('read_page'),
      calls('search_web', { query: 'lamp' }),
      calls('search_web', { query: 'euros' }),
      says('Done.'),
    );
    await app.panel.send('Look into this');
    await app.panel.answer('Allow once');
    await app.panel.click('Treat a.test as public from now on');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect([await cards(), await app.rows('rules')]).toMatchObject([
      2,
      [{ site: 'http://a.test', public: true, tools: {} }],
    ]);
  });

  test('an e-mail draft shows whole on a card every time, and opens only once allowed', async () => {
    const draft = calls('draft_email', {
      to: 'shop@example.com',
      subject: 'Lamp\r\nBcc: x@example.com',
      body: 'Is it in stock?',
    });
    await app.inExtension(() => {
      const created: unknown[] = [];
      chrome.tabs.onCreated.addListener((tab) => created.push(tab.id));
      Object.assign(window, { created });
    });
    const opened = () => app.inExtension(() => Reflect.get(window, 'created').length);
    app.model.script(draft, draft, says('It is a draft.'));
    await app.panel.send('Write to the shop');
    await app.panel.waitForText(/To: shop@example.com\nSubject: Lamp Bcc: x@example.com\n\nIs it in stock\?/);
    expect(await app.panel.has('Always allow')).toBe(false);
    await app.panel.answer('Deny');
    await expect.poll(cards).toBe(2);
    expect(await opened()).toBe(0);

    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect(lastResult().result).toMatchObject({ opened: true, sent: false });
    await expect.poll(opened).toBe(1);
  });

  test('the prompt budget for search, then read five results, and for three rounds of that: 1, then 0', async () => {
    const hits = (name: string) =>
      [1, 2, 3, 4, 5].map((n) => ({ title: 'Lamp', url: `http://${name}${n}.test/`, snippet: 'Lamps' }));
    // As real sites do, these move to https and to their twin.
    const moves = ({ url }: Request) => Response.redirect(url.replace('http://', 'https://www.'), 301);
    app.network.mount({
      '*.test': (request) => (request.url.includes('www.') ? html('<p>40 euros.</p>') : moves)(request),
    });
    const script = [
      calls('search_web', { query: 'best lamp 2027' }),
      ({ results }: ModelRequest) =>
        together(...results[0].result.results.map(({ url }) => calls('read_page', { url }))),
    ];
    app.services.setSearchResults(hits('shop'));
    expect(await cardsFor('Find me a lamp', script)).toBe(1);

    await command(app, { type: 'save-memory', text: 'Likes brass' });
    const rounds = (name: string) =>
      [1, 2, 3].flatMap((round) => [
        () => {
          app.services.setSearchResults(hits(`${name}${round}-`));
          return calls('search_web', { query: ['best lamp 2027', 'lamps 40 euros', 'lamp euros'][round - 1] });
        },
        script[1],
      ]);
    expect(await cardsFor('Research lamps', rounds('news'), 'Read any public page in this chat')).toBe(1);

    const options = await app.openOptions('#sites');
    await options.waitForText('shop5.test');
    await options.click(/^Read public pages without asking/);
    await options.waitUntil('the setting', async () =>
      (await app.rows('settings')).some(({ name }) => name === 'readPublicPages'),
    );
    await options.close();
    app.services.setSearchResults(hits('store'));
    expect(await cardsFor('Find me a lamp', script)).toBe(0);
    expect(await cardsFor('Research lamps', rounds('blog'))).toBe(0);
  });
});

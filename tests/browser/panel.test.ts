import { expect, test } from 'vitest';
import type { Browser } from 'wxt/browser';
import { describeInBrowsers } from '@/tests/support/browser';
import type { App } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { makePdf } from '@/tests/support/pdf';
import { calls, fails, held, says } from '@/tests/support/scripted-model';
import { scriptsLoaded } from '@/tests/support/scripts-loaded';

declare const chrome: typeof Browser;

const entriesOf = async (app: App, type: string) => (await app.entries()).filter((entry) => entry.type === type);

const lines = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, n) => `Line ${from + n}.\n\n`).join('');

const scroll = (app: App) =>
  app.panel.evaluate(() => {
    const { scrollTop, scrollHeight, clientHeight } = document.querySelector('.scroller') as Element;
    return { top: Math.round(scrollTop), atBottom: scrollHeight - scrollTop - clientHeight < 2 };
  });

/** The elements that reach past the panel's edge, other than inside code or a table, which scroll by themselves. */
const overflowing = (app: App) =>
  app.panel.evaluate(() =>
    [...document.querySelectorAll('body *:not(.markdown pre *, .table *, .clipped *, .fold-line *)')]
      .filter((element) => element.getBoundingClientRect().right > innerWidth + 0.5)
      .map((element) => element.outerHTML.slice(0, 80)),
  );

async function openShop(app: App, host = 'shop.test') {
  app.network.mount({ [host]: html('<title>Lamps</title><p>The lamp costs 40 euros and ships in two days.</p>') });
  const tab = await app.openTab(`http://${host}/`);
  await app.panel.waitFor(new RegExp(`^Site access for ${host}`));
  return tab;
}

describeInBrowsers('the panel', (app) => {
  test('its first load is at most 300 kB of script', async () => {
    await app.panel.waitUntil('the welcome', () => app.panel.text('.welcome'));
    const { files, bytes } = await scriptsLoaded(app.panel);
    expect(files).toContainEqual(expect.stringContaining('sidepanel'));
    expect(bytes).toBeLessThanOrEqual(300_000);
  });

  test('Enter sends, but not with Shift or while an input method composes', async () => {
    await app.panel.fill('Message', '/calc 1 +');
    await app.panel.withControl('Message', (box) =>
      [{ isComposing: true }, { keyCode: 229 }].map((fields) =>
        box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, ...fields })),
      ),
    );
    await app.panel.press('Shift+Enter');
    expect(await app.panel.value('Message')).toBe('/calc 1 +\n');

    await app.panel.ask('/calc 6 * 7');
    await expect.poll(() => app.panel.text('.figure')).toBe('42');
    expect(await entriesOf(app, 'user')).toHaveLength(1);
  });

  test('hostile Markdown loads and runs nothing', async () => {
    const answer = [
      '![chart](http://evil.test/a.png) <img src="http://evil.test/b.png" onerror="document.title=1">',
      '<script>document.title = 1</script>',
      '<iframe src="http://evil.test/c"></iframe><link rel="stylesheet" href="http://evil.test/d">',
      '[run](javascript:document.title=1) [data](data:text/html,x) [ours](/options.html) R&amp;D &notit;&#32;&lt;b&gt;',
      `${'>'.repeat(200)} The end.`,
    ];
    app.model.script(says(answer.join('\n\n')));
    await app.panel.ask('Hello');
    await app.panel.waitForText('The end.');

    const found = await app.panel.evaluate(() => ({
      tags: [...new Set([...document.querySelectorAll('.markdown > div *')].map(({ localName }) => localName))].sort(),
      links: [...document.querySelectorAll('a')].map(({ href }) => href),
    }));
    expect(found).toEqual({ tags: ['a', 'bdi', 'blockquote', 'p'], links: ['http://evil.test/a.png'] });
    await expect.poll(() => app.panel.transcript()).toContain('<script>document.title = 1</script>');
    await expect.poll(() => app.panel.transcript()).toContain('run data ours R&D &notit; <b>');
    expect(app.network.requests('evil.test')).toEqual([]);
  });

  test('a stray Enter does not accept a card, and the keyboard can', async () => {
    await openShop(app);
    app.model.script(calls('read_page'), says('It costs 40 euros.'));
    await app.panel.send('How much?');
    await app.panel.waitFor('Allow once');

    await app.panel.press('Enter');
    expect(await app.panel.evaluate(() => document.activeElement?.ariaLabel)).toBe('Message');
    for (const name of ['Send', 'Stop', 'Message', 'Attach', 'New chat', 'Deny']) {
      expect((await app.panel.names()).filter((each) => new RegExp(name, 'i').test(each))).toEqual([name]);
    }
    expect(await entriesOf(app, 'answer')).toEqual([]);

    await app.panel.withControl('Allow once', (button) => button.focus() ?? true);
    await app.panel.press('Enter');
    await app.panel.waitForText('It costs 40 euros.');
    expect(await entriesOf(app, 'answer')).toMatchObject([{ choice: 'once' }]);
  });

  test('quotations are checked, and a made-up link shows its whole address before it opens', async () => {
    await openShop(app);
    app.network.mount({ 'other.test': html('Other') });
    app.model.script(
      says(
        '[Price](http://shop.test/ "costs 40 euros"), [stock](http://shop.test/ "costs 4 euros"), [more](http://other.test/?q=40)',
      ),
    );
    await app.panel.ask('/summarize');
    await app.panel.waitForText(/Price \(shop.test\)\s+costs 40 euros, stock \(shop.test\)\s+Not found in the source/);
    expect(await app.panel.evaluate(() => document.querySelector('[href*="other.test"]'))).toBeNull();

    await app.panel.evaluate(() => document.querySelector<HTMLElement>('[role=link]')?.focus());
    await app.panel.press('Enter');
    await app.panel.waitForText('http://other.test/?q=40');
    expect(app.network.requests('other.test')).toEqual([]);
    await app.panel.click('Open');
    await expect.poll(() => app.network.requests('other.test')[0]?.url).toBe('http://other.test/?q=40');
  });

  test('the view follows a stream only while it is at the bottom', async () => {
    const reply = held(says(lines(0, 50)));
    app.model.script(reply);
    await app.panel.send('Count');
    await app.panel.waitForText('Line 49.');
    await expect.poll(() => scroll(app)).toMatchObject({ atBottom: true });

    await app.panel.evaluate(() => document.querySelector('.scroller')?.scrollTo(0, 100));
    await app.panel.waitFor('Jump to the latest');
    reply.release(says(lines(50, 300)));
    await app.panel.finished();
    await app.panel.waitForText('Line 299.');
    expect(await scroll(app)).toEqual({ top: 100, atBottom: false });

    await app.panel.click('Jump to the latest');
    await expect.poll(() => scroll(app)).toMatchObject({ atBottom: true });
  });

  test('a message sent during a run waits, and can be taken back', async () => {
    const reply = held(says('Thinking'));
    app.model.script(reply);
    await app.panel.send('First');
    await app.panel.waitForText('Thinking');
    await app.panel.send('Second');
    await app.panel.waitForText('Waiting: Second');
    await app.panel.click('Remove from the queue');
    await app.panel.waitForGone('Remove from the queue');
    reply.release();
    await app.panel.finished();
    expect(await entriesOf(app, 'user')).toMatchObject([{ text: 'First' }]);
  });

  test('a refused key offers the set-up and Retry', async () => {
    app.model.script(fails(401, 'Incorrect API key'), says('Better now.'));
    await app.panel.ask('Hello');
    await app.panel.waitFor('Check the set-up');
    await app.panel.click('Retry');
    await app.panel.waitForText('Better now.');
    await app.panel.waitForText(/\d tokens · cost unknown/);
    expect(await app.panel.has('Retry')).toBe(false);
  });

  test('past chats can be opened and deleted, and the panel reopens on the last one shown', async () => {
    await app.panel.ask('/calc 11 * 11');
    await app.panel.click('New chat');
    await app.panel.ask('/calc 12 * 12');
    await app.panel.click('Past chats');
    await app.panel.click(/^\/calc 11/);
    await app.panel.waitForText('121');
    await app.closePanel();
    await app.openPanel();
    await app.panel.waitForText('121');

    await app.panel.click('Past chats');
    await app.panel.click('Delete /calc 11 * 11');
    await app.panel.waitFor('Cancel');
    expect(await app.rows('chats')).toHaveLength(2);
    await app.panel.click('Delete');
    await app.panel.waitForGone(/^\/calc 11/);
    expect(await app.rows('chats')).toMatchObject([{ title: '/calc 12 * 12' }]);
  });

  test('tabs, files and images are attached, and an unknown file is refused', async () => {
    await openShop(app);
    const picture = await app.panel.evaluate(() =>
      Object.assign(document.createElement('canvas'), { width: 3136, height: 200 }).toDataURL(),
    );
    await app.panel.attach(
      { name: 'notes.md', content: 'My budget is 50 euros.' },
      { name: 'backup.rar', content: 'Rar!\0' },
      { name: 'wide.png', type: 'image/png', content: Buffer.from(picture.split(',')[1] ?? '', 'base64') },
    );
    await app.panel.waitForText('cannot read “backup.rar”');
    await app.panel.fill('Message', '@lam');
    await app.panel.waitFor(/^Lamps/);
    await app.panel.press('Enter');
    await app.panel.waitFor('Remove Lamps');

    app.model.script(says('Yes.'));
    await app.panel.ask('Can I afford it?');
    expect(app.model.requests[0]?.raw).toContain('My budget is 50 euros.');
    expect(app.model.requests[0]?.raw).toContain('The lamp costs 40 euros');
    await expect
      .poll(() => app.panel.evaluate(() => document.querySelector<HTMLImageElement>('[alt="wide.png"]')?.naturalWidth))
      .toBe(1568);
  });

  test('a quotation from an attached PDF opens the page where it stands', async () => {
    await app.panel.attach({ name: 'terms.pdf', content: await makePdf(['Welcome.', 'Returns are free.']) });
    app.model.script(({ results }) => says(`[They are](${results[0].result.url}#page=1 "returns are free")`));
    await app.panel.ask('Are returns free?');
    await app.panel.waitForText(/They are \(p\.\s2\)/);

    await app.panel.evaluate(() => document.querySelector<HTMLElement>('[role=link]')?.focus());
    await app.panel.press('Enter');
    await expect
      .poll(() => app.inExtension(async () => (await chrome.tabs.query({})).map(({ url }) => url)))
      .toContainEqual(expect.stringMatching(/^blob:.*#page=2$/));
  });

  test('the site control allows and blocks the current site', async () => {
    await openShop(app);
    await app.panel.click('Site access for shop.test: asks first');
    await app.panel.click('Read pages: Allow');
    await app.panel.waitFor('Site access for shop.test: partly allowed');
    expect(await app.grantedHosts()).toContain('http://shop.test/*');
    await app.panel.click('Block this site');
    await app.panel.waitFor('Site access for shop.test: blocked');
    expect(await app.rows('rules')).toMatchObject([{ site: 'http://shop.test', blocked: true }]);
  });

  test('nothing reaches past the edge at 250 px, and a card shows all that is sent', async () => {
    const long = 'w'.repeat(300);
    await app.setLook({ width: 250 });
    await openShop(app, `${'long'.repeat(12)}.test`);
    app.model.script(
      says(
        `${long}\n\n\`\`\`\n${long}\n\`\`\`\n\n|${' cell |'.repeat(20)}\n|${'-|'.repeat(20)}\n\n${'- '.repeat(30)}deep`,
      ),
      calls('search_web', { query: `${'w'.repeat(150)}\u202eend` }),
    );
    await app.panel.ask('/summarize');
    await app.panel.send(long);
    await app.panel.waitFor('Deny');
    expect(await app.panel.text('.approval .exact')).toBe(`${'w'.repeat(150)}‹U+202E›end`);
    expect(await app.panel.evaluate(() => innerWidth)).toBe(250);
    expect(await overflowing(app)).toEqual([]);
  });
});

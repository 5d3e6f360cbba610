import { expect, test } from 'vitest';
import type { Browser } from 'wxt/browser';
import type { Command } from '@/schema/commands';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, held, says } from '@/tests/support/scripted-model';
import type { View } from '@/tests/support/view';

declare const chrome: typeof Browser;

const focused = (view: View) => view.evaluate(() => document.activeElement?.getAttribute('aria-label'));

describeInBrowsers("the panel's shell", (app) => {
  const boxHolds = (text: string) => expect.poll(() => app.panel.value('Message')).toBe(text);
  const command = (sent: Command) => app.panel.evaluate((each) => chrome.runtime.sendMessage(each), sent);

  async function reopen() {
    await app.closePanel();
    await app.openPanel();
  }

  test('each chat keeps its draft, with attachments and options, until it is sent or the chat is deleted', async () => {
    await app.panel.ask('/calc 1 + 1');
    await app.panel.fill('Message', 'For the first chat');
    await app.panel.click('New chat');
    await boxHolds('');
    await app.panel.attach(
      { name: 'note.txt', content: 'Pack a lamp.' },
      { name: 'trips.csv', content: 'day;city\n03/04/2026;Oslo\n' },
    );
    await app.panel.click('More options');
    await app.panel.click('Use a tool');
    await app.panel.select('Tool', 'Calculate');
    await app.panel.click('Use it');
    await expect.poll(() => focused(app.panel)).toBe('Message');
    await app.panel.fill('Message', 'When do I go?');
    await app.panel.press('Enter');
    await app.panel.waitForText('Your message will be sent once this is imported.');
    await app.panel.fill('Message', 'And wher');
    await app.panel.press('e');
    await reopen();
    await boxHolds('When do I go?\nAnd where');

    await app.panel.click('Past chats');
    await app.panel.click(/^\/calc 1 \+ 1/);
    await boxHolds('For the first chat');
    await app.panel.click('Past chats');
    await app.panel.click(/^Delete .*calc/);
    await app.panel.click('Delete');
    await app.panel.click('Start one');
    await app.panel.click('New chat');
    await boxHolds('When do I go?\nAnd where');

    app.model.script(calls('calculate', { expression: '2 + 2' }), says('In April.'));
    await app.panel.click(/^Day first/);
    await app.panel.waitFor('Remove Tool: Calculate');
    await app.panel.click('Send');
    await app.panel.waitForText('In April.');
    expect(app.model.requests[0].results[0].result.text).toBe('Pack a lamp.');
    expect((await app.entries()).find(({ type }) => type === 'user')).toMatchObject({
      forceTool: 'calculate',
      attachments: [{ name: 'note.txt' }, { kind: 'table', name: 'trips' }],
    });
    await expect.poll(async () => [await app.rows('drafts'), await app.rows('draftFiles')]).toEqual([[], []]);
  });

  test('recipes are listed, and Escape stops a run only when nothing nearer takes it', async () => {
    await command({ type: 'save-recipe', recipe: { name: 'итоги', prompt: 'Sum up {topic}' } });
    await app.panel.fill('Message', '/ИТ');
    await app.panel.waitFor(/^\/итоги .*topic/);
    await app.panel.press('Tab');
    await app.panel.press('Enter');
    await app.panel.waitFor('Dismiss');
    await boxHolds('/итоги ');

    const reply = held(says('Thinking'));
    app.model.script(reply);
    await app.panel.send('/итоги lamps');
    await app.panel.waitForText('Thinking');
    await app.panel.fill('Message', '/');
    await app.panel.waitFor('Suggestions');
    await app.panel.press('Escape');
    await app.panel.waitForGone('Suggestions');
    await app.panel.click('More options');
    await app.panel.press('Escape');
    await app.panel.waitForGone('Answer format');
    await app.panel.click('More options');
    await app.panel.click('Answer format');
    await app.panel.waitFor('Use this format');
    await app.panel.press('Escape');
    await app.panel.waitForGone('Use this format');
    expect(await focused(app.panel)).toBe('Message');
    await app.panel.withControl('Message', (box) =>
      [{ isComposing: true }, { keyCode: 229 }].map((marks) =>
        box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, ...marks })),
      ),
    );
    const second = held(says('Still here'));
    app.model.script(second);
    reply.release(calls('calculate', { expression: '1 + 1' }));
    await app.panel.waitForText('Still here');

    await app.panel.press('Escape');
    await app.panel.finished();
    expect((await app.entries()).filter(({ type }) => type === 'end')).toMatchObject([{ outcome: 'stopped' }]);
  });

  test('a run that ends unseen shows on the badge until the panel has led to it', async () => {
    const options = await app.openOptions('#instructions');
    await options.fill('Custom instructions', 'Answer in rhyme.');
    await options.click('Save');
    await options.waitForText('Saved');
    await options.close();

    const reply = held(says('Roses'));
    app.model.script(reply);
    await app.panel.send('A poem');
    await app.panel.waitForText('Roses');
    expect(JSON.stringify(app.model.requests[0].messages[0])).toContain('Answer in rhyme.');
    await app.panel.click('New chat');
    await app.panel.waitForText('What can I do for you?');
    await app.closePanel();
    reply.release(says(' are red.'));
    await expect.poll(() => app.badge()).toBe('•');
    await app.killWorker();
    // The new worker draws the badge afresh.
    await app.inExtension(async () => {
      await chrome.action.setBadgeText({ text: '' });
      await chrome.runtime.sendMessage({ type: 'list-tools' });
    });
    await expect.poll(() => app.badge()).toBe('•');

    await app.openPanel();
    await app.panel.waitForText('Roses are red.');
    await expect.poll(() => app.badge()).toBe('');
  });

  test('"Forget key" leaves the default model as it was', async () => {
    await command({ type: 'update-settings', changes: { modelId: null } });
    await (await app.openOptions()).click('Forget key');
    await expect.poll(() => app.rows('keys')).toEqual([]);
    expect(await app.rows('settings')).toContainEqual({ name: 'modelId', value: null });
  });

  test('axe finds nothing in the panel, the options or the inspector, light or dark', {
    timeout: 180_000,
  }, async () => {
    const found: string[] = [];
    async function check(state: string, view: View = app.panel) {
      found.push(...(await axeFindings(view)).map((finding) => `${state}, ${finding}`));
    }
    app.network.mount({ 'a.test': html('<title>Lamps</title><p>Lamps shine.</p>') });
    await app.openTab('http://a.test/news/lamps');
    await command({ type: 'save-recipe', recipe: { name: 'brief', prompt: 'Sum up {topic}' } });
    await command({ type: 'save-memory', text: 'I like lamps' });
    await app.panel.attach({ name: 'lamps.csv', content: 'name,price\nArc,40\n' });
    await app.panel.waitFor('Ask about lamps');
    await app.panel.waitFor('Explain it in plain words');
    await app.panel.fill('Message', '/');
    await check('empty chat with the list of commands');

    const answer = '## Oslo\n\nIt is **mild**: see [a](http://a.test/).\n\n```js\nconst x = "y"; // z\n```';
    app.model.script(calls('get_weather', { city: 'Oslo' }), calls('read_page'), says(answer));
    await app.panel.send('Weather?');
    await app.panel.waitFor('Allow once');
    await check('approval');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    await app.panel.click(/^Site access/);
    await app.panel.waitFor('Block this site');
    await check('answer with the site sheet');
    await app.panel.press('Escape');
    for (const [option, action] of [
      ['Answer format', 'Use this format'],
      ['Use a tool', 'Use it'],
    ]) {
      await app.panel.click('More options');
      await app.panel.click(option);
      await app.panel.waitFor(action);
      await check(option);
      await app.panel.click('Cancel');
    }
    await app.panel.click('Past chats');
    await app.panel.waitFor(/^Delete .*Weather/);
    await check('past chats');

    const page = await app.openOptions();
    await page.waitFor('Provider');
    const sections = await page.evaluate(() => [...document.querySelectorAll('nav a')].map((a) => a.textContent));
    expect(sections).toContain('Instructions');
    for (const section of sections) {
      await page.click(section);
      await page.waitUntil(
        section,
        async () => (await page.text('h1')) === section && page.text('.section-body:not(:empty)'),
      );
      await check(section, page);
    }
    const [{ id }] = await app.rows('chats');
    await page.evaluate((chat) => void setTimeout(() => location.assign(`/inspector.html?chat=${chat}`)), id);
    const inspector = await app.findTab(`${app.origin}/inspector.html`);
    await inspector.waitForText('get_weather');
    await check('inspector', inspector);
    expect(found).toEqual([]);
  });
});

// Editing through the built extension: the card of `replace`, hidden tabs, and the menu of a text field.
import { expect, test } from 'vitest';
import { allow, converse } from '@/tests/acting/conversation';
import { appPage } from '@/tests/acting/support';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { says } from '@/tests/support/scripted-model';

const FORM = `<p>Balance: 900</p><textarea id="note" aria-label="Note" style="font:20px monospace" cols="9" rows="1">me go. me go.</textarea>
  <input id="code" aria-label="One-time code" value="123456">`;

describeInBrowsers('rewriting', (app) => {
  test('replace shows its difference on a card, tells nothing of a field before that, and works in a hidden tab', async () => {
    app.network.mount({ 'a.test': appPage('editors.js') });
    await app.grantHosts(['http://a.test/*']);
    const tab = await app.openTab('http://a.test/#codemirror6');
    await app.panel.waitForText('a.test');
    const chat = await converse(app);
    const denied = chat.act({ do: 'replace', name: 'Body', find: 'not in there', value: 'not in here' });
    await app.panel.waitFor('Deny');
    expect([await app.panel.text('.shown del'), await app.panel.text('.shown ins')].map((each) => each.trim())).toEqual(
      ['there', 'here'],
    );
    await app.panel.answer('Deny');
    expect(JSON.stringify(await denied)).not.toContain('call(');

    await allow(app, 'http://a.test', ['act_on_page']);
    await app.openTab('about:blank');
    await expect.poll(() => tab.page.evaluate('document.hidden')).toBe(true);
    const before = (await tab.page.evaluate('text()')) as string;
    expect((await chat.act({ do: 'replace', name: 'Body', find: 'call(200)', value: 'f(' })).ok).toBe(true);
    expect(await tab.page.evaluate('text()')).toBe(before.replace('call(200)', 'f('));
    await chat.end();
    await app.panel.click('Undo');
    await app.panel.waitForText('Undone.');
    expect(await tab.page.evaluate('text()')).toBe(before);
  });

  test('the menu rewrites the selection with one small request and no card, and spares secrets and later changes', async () => {
    app.network.mount({ 'a.test': html(FORM) });
    if (app.name === 'chrome') await app.grantHosts(['http://a.test/*']);
    const { page } = await app.openTab('http://a.test/');
    await app.chooseInContextMenu(page, '#code', 'Improve the text');
    await app.panel.waitForText('never reads or changes passwords');

    app.model.script(says('I go.'));
    await page.evaluate('note.focus(), note.setSelectionRange(6, 13), note.scrollTop = 0, note.cols = 19');
    await app.chooseInContextMenu(page, '#note', 'Improve the text');
    await app.panel.waitFor('Undo');
    expect(await page.evaluate('note.value')).toBe('me go. I go.');
    expect(app.model.requests[0].raw.length).toBeLessThan(800);
    expect(JSON.stringify(await app.entries())).not.toMatch(/Balance|123456/);
    await app.panel.click('Undo');
    await app.panel.waitForText('Undone.');
    expect(await page.evaluate('note.value')).toBe('me go. me go.');

    app.model.script(async () => {
      await page.evaluate(`note.value += ' Mine.'`);
      return says('Go.');
    });
    await app.chooseInContextMenu(page, '#note', 'Shorten the text');
    await app.panel.waitForText('You changed the text meanwhile');
    expect(await page.evaluate('note.value')).toBe('me go. me go. Mine.');
  });
});

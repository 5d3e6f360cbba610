import { expect, test } from 'vitest';
import type { Browser } from 'wxt/browser';
import { allow } from '@/tests/acting/conversation';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import type { App } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { calls, held, says, together } from '@/tests/support/scripted-model';

declare const chrome: typeof Browser;

const textsOf = (app: App, selector: string) =>
  app.panel.evaluate((all) => [...document.querySelectorAll(all)].map((each) => each.textContent), selector);

const focused = (app: App) => app.panel.evaluate(() => document.activeElement?.ariaLabel);

/** Presses a copy button, and pastes into the message box. */
async function copied(app: App, button: string) {
  await app.panel.click(button);
  await app.panel.withControl(button, (element) => element.nextElementSibling?.textContent || undefined);
  await app.panel.fill('Message', '');
  await app.panel.press(`${process.platform === 'darwin' ? 'Meta' : 'Control'}+v`);
  return app.panel.waitUntil('the pasted text', () => app.panel.value('Message'));
}

describeInBrowsers('the transcript', (app) => {
  test('editing and regenerating start branches, and each goes on from its own past', async () => {
    app.model.script(
      says('Paris.'),
      calls('calculate', { expression: '2e6' }),
      says('Two million.'),
      says('Rome.'),
      says('It is Rome.'),
      says('The Seine.'),
    );
    await app.panel.ask('Capital of France?');
    await app.panel.ask('How many live there?');
    await app.panel.waitForText('Two million.');

    await app.panel.evaluate(() => document.querySelector<HTMLElement>('[aria-label=Edit]')?.focus());
    await app.panel.press('Enter');
    await app.panel.waitFor('Edited text');
    await app.panel.press('Escape');
    await expect.poll(() => focused(app)).toBe('Edit');
    await app.panel.press('Enter');
    await app.panel.fill('Edited text', 'Capital of Italy?');
    await app.panel.press('Enter');
    await app.panel.waitForText('Rome.');
    await app.panel.finished();
    await app.panel.click('Regenerate');
    await app.panel.waitForText('It is Rome.');
    await app.panel.finished();
    expect(app.model.requests[4]?.raw).not.toMatch(/France|Rome/);
    expect(await app.panel.transcript()).toMatch(/Italy.*3 of 3/s);

    await app.panel.click('Previous version');
    await app.panel.waitForText('2 of 3');
    await app.panel.press('Enter');
    await app.panel.waitForText('1 of 3');
    expect(await textsOf(app, '.markdown')).toEqual(['Paris.', 'Two million.']);
    await app.panel.ask('Which river?');
    expect(app.model.requests[5]?.raw).toMatch(/France.*Two million/);
    expect(app.model.requests[5]?.raw).not.toContain('Italy');

    // Enough entries that the end of the chat is drawn before its start has been read.
    await app.closePanel();
    await app.openPanel();
    await expect.poll(() => textsOf(app, '.markdown')).toEqual(['Paris.', 'Two million.', 'The Seine.']);
    await app.panel.click('Inspect');
    const question = (await app.entries()).findLast(({ type }) => type === 'user');
    await expect
      .poll(() => app.inExtension(async () => (await chrome.tabs.query({})).map(({ url }) => url)))
      .toContain(`${app.origin}/inspector.html?chat=${question?.chatId}&run=${question?.id}`);
  });

  test('a tab that has moved on is not read unasked, and an edited /summarize reads the address that it names', async () => {
    app.network.mount({ 'shop.test': (request) => html(`<p>Text of ${new URL(request.url).pathname}`)(request) });
    await allow(app, 'http://shop.test', ['read_page']);
    const tab = await app.openTab('http://shop.test/lamp');
    await app.panel.waitFor(/^Site access for shop.test/);
    app.model.script(
      says('A lamp.'),
      says('A chair.'),
      calls('read_page'),
      says('Forty.'),
      calls('read_page'),
      says('No.'),
    );
    await app.panel.ask('/summarize');
    await app.panel.evaluate(() => document.querySelector<HTMLElement>('[aria-label=Edit]')?.click());
    await app.panel.fill('Edited text', '/summarize http://shop.test/chair');
    await app.panel.press('Enter');
    await app.panel.waitForText('A chair.');
    await app.panel.finished();
    expect(app.model.requests[1].results.map(({ result }) => result.text)).toEqual(['Text of /chair']);

    await app.panel.click('New chat');
    await app.panel.ask('How much?');
    await tab.goto('http://shop.test/account');
    await app.panel.click('Regenerate');
    await app.panel.waitForText(/shop.test.account.*has left the page that you meant/s);
    await app.panel.answer('Deny');
    await app.panel.waitForText('No.');
    expect(app.model.requests.map(({ raw }) => raw).join()).not.toContain('account');
  });

  test('a plan is one checklist, and a sub-agent asks in its chat and shows its own transcript', async () => {
    app.network.mount({ 'shop.test': html('<title>Lamps</title><p>The lamp costs 40 euros.</p>') });
    await app.openTab('http://shop.test/');
    await app.panel.waitFor(/^Site access for shop.test/);
    const steps = ['Find the price', 'Report it'];
    app.model.script(
      together(calls('update_plan', { steps }), calls('delegate', { task: 'Price the lamp' })),
      calls('read_page'),
      says('Forty, says the page.'),
      calls('update_plan', { steps, done: 2 }),
      says('[It costs 40](http://shop.test/ "costs 40 euros")'),
    );
    await app.panel.send('What does it cost?');
    await app.panel.waitForText('A sub-agent needs your approval');
    expect(await app.panel.text('.sub-agent-status')).toBe('Waiting for your approval');
    expect(await app.panel.names()).toEqual(expect.arrayContaining(['Under way:', 'To do:', 'Inspect']));
    await app.panel.answer('Allow once');
    await app.panel.finished();

    await app.panel.waitFor('Found in the source:');
    expect(await textsOf(app, '.plan li:has(.done)')).toEqual(steps);
    expect(await textsOf(app, '.plan')).toHaveLength(1);
    expect(await app.panel.transcript()).not.toMatch(/Forty|You are a sub-agent|the plan/);
    const shortened = () =>
      app.panel.evaluate(() =>
        [...document.querySelectorAll('.fold-line > span')]
          .filter((words) => words.clientWidth > 1 && words.scrollWidth > words.clientWidth)
          .map((words) => words.textContent),
      );
    await app.setLook({ width: 250 });
    await app.panel.waitUntil('the new width', () => app.panel.evaluate(() => innerWidth === 250));
    expect(await shortened()).toEqual([]);
    await app.panel.click(/Task for a sub-agent/);
    await expect.poll(() => app.panel.text('.thread')).toMatch(/Lamps.*Forty, says the page/s);
    expect(await axeFindings(app.panel)).toEqual([]);
  });

  test('code and maths are drawn and copied, and a screen reader is given only the finished answer', async () => {
    const code = 'const tag = "<img src=x>";';
    const answer = [
      '### Sums',
      'Take \\(x^2\\) for $5 or $10.',
      `\\[${'a_1 + '.repeat(30)}b_1\\]`,
      '\\(\\href{http://evil.test/}{x} \\includegraphics{http://evil.test/a.png}\\)',
      `\`\`\`js\n${code}\n\`\`\``,
    ].join('\n\n');
    const reply = held(says(answer));
    app.model.script(reply);
    await app.setLook({ width: 250 });
    await app.panel.send('Show me');
    const liveness = () =>
      app.panel.evaluate(() => document.querySelector('.markdown')?.closest('[aria-live]')?.getAttribute('aria-live'));
    await expect.poll(liveness).toBe('off');
    reply.release();
    await expect.poll(liveness).toBe('polite');

    await expect.poll(() => textsOf(app, 'math msup')).toEqual(['x2']);
    await expect.poll(() => textsOf(app, '.hljs-string')).toEqual(['"<img src=x>"']);
    expect(await app.panel.transcript()).toContain('for $5 or $10.');
    expect(await textsOf(app, '.markdown :is(img, [href], [src])')).toEqual([]);
    expect(await app.panel.evaluate(() => document.querySelector('.scroller')?.scrollWidth)).toBeLessThanOrEqual(250);
    expect(await axeFindings(app.panel)).toEqual([]);
    expect(await copied(app, 'Copy code')).toBe(code);
    expect(await copied(app, 'Copy answer')).toBe(answer);
    expect(app.network.requests('evil.test')).toEqual([]);
  });
});

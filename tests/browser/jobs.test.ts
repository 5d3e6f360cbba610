// A scripted model asks for a job. What counts is what the form's server received.
import { expect, test } from 'vitest';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, says } from '@/tests/support/scripted-model';
import { sitesOf } from '@/tests/support/sites';

const form = (error = '') =>
  html(
    `<form method="post"><div><p class="error">${error}</p><label>Name <input name="name"></label></div><button>Save</button></form>`,
  );
const ENTER = calls('for_each', {
  sql: 'SELECT name FROM people',
  steps: [
    { tool: 'open_page', args: { url: 'http://a.test/new' } },
    {
      tool: 'act_on_page',
      args: {
        actions: [
          { do: 'type', name: 'Name', value: '{name}' },
          { do: 'click', name: 'Save' },
        ],
      },
    },
  ],
});

describeInBrowsers('jobs', (app) => {
  const { cards } = sitesOf(app);

  async function ask(names: string[], onPost: (name: string) => unknown) {
    const saved: string[] = [];
    app.network.mount({
      'a.test': async (request) => {
        if (request.method !== 'POST') return form()(request);
        const name = new URLSearchParams(await request.text()).get('name') ?? '';
        const error = await onPost(name);
        if (error) return form(String(error))(request);
        saved.push(name);
        return html('<p>Saved.</p>')(request);
      },
    });
    await app.panel.attach({
      name: 'people.csv',
      content: ['name,age', ...names.map((name) => `${name},30`)].join('\n'),
    });
    await app.panel.waitFor('Ask about people');
    app.model.script(ENTER, says('Entered.'));
    await app.panel.send('Enter them at a.test');
    await app.panel.waitForText('Type {name} in “Name”');
    return saved;
  }

  test('one card shows the steps and rows; the first is tried alone; a refused row is marked, and retried without a model', async () => {
    let isTaken = true;
    const saved = await ask(['Ada', 'Bob', 'Eve'], (name) => name === 'Bob' && isTaken && 'That name is taken.');
    expect(await app.panel.text('[aria-label=Approval]')).toMatch(
      /3 rows.*a\.test\/new.*Click “Save”.*On 1 site: a\.test.*Ada.*Eve/s,
    );
    await app.panel.answer('Try the first row');
    await app.panel.waitFor('Continue');
    expect(saved).toEqual(['Ada']);
    await app.panel.click('Continue');
    await app.panel.waitForText('2 of 3 done · 1 failed');
    await app.panel.waitForText('Row 2: The page refused the form: Name: That name is taken.');
    await app.panel.waitForText('Entered.');
    expect([saved, await cards()]).toEqual([['Ada', 'Eve'], 1]);

    isTaken = false;
    await app.panel.click('Retry the failed rows');
    await app.panel.answer('Allow once');
    await app.panel.waitForText('1 of 1 done');
    expect(saved).toEqual(['Ada', 'Eve', 'Bob']);
  });

  test('after Pause and a restart of the browser, the job goes on from the next row', async () => {
    const saved = await ask(
      ['Ada', 'Bob', 'Eve'],
      async (name) => void (name === 'Ada' && (await app.panel.click('Pause'))),
    );
    await app.panel.answer('Allow once');
    await app.panel.waitForText('The job is paused.');
    await app.restart();
    await app.openPanel();
    await app.panel.waitForText('1 of 3 done');
    await app.panel.click('Continue');
    await app.panel.waitForText('Entered.');
    expect(saved).toEqual(['Ada', 'Bob', 'Eve']);
  });

  test('with the worker killed in the middle of a row, the job goes on from the next', async () => {
    const saved = await ask(['Ada', 'Bob', 'Eve'], async (name) => void (name === 'Bob' && (await app.killWorker())));
    await app.panel.answer('Allow once');
    await app.panel.waitForText('2 of 3 done · 1 with an unknown outcome', 60_000);
    await app.panel.waitForText('Entered.');
    expect(saved).toEqual(['Ada', 'Bob', 'Eve']);
  });
});

import { expect, test } from 'vitest';
import { allow, command } from '@/tests/acting/conversation';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, says, together } from '@/tests/support/scripted-model';

const FIELDS = {
  name: '<label>Full name <input name=name></label>',
  mail: '<label>E-mail <input name=mail type=email></label>',
  country: '<label>Country <select name=country><option>France<option>Norway<option>New Zealand</select></label>',
  terms: '<label><input name=terms type=checkbox> I accept the terms</label>',
  send: '<button>Send me the free brochure</button>',
};

describeInBrowsers('recipes', (app) => {
  async function saveAs(name: string, ...reviewed: string[]) {
    await app.panel.click('Save as recipe');
    for (const text of reviewed) await app.panel.waitForText(text);
    expect(await axeFindings(app.panel)).toEqual([]);
    await app.panel.fill('Name', name);
    await app.panel.click('Save');
    await app.panel.waitForText(`Saved as the recipe /${name.toLowerCase()}`);
    await app.panel.click('New chat');
  }

  test('a weather look-up and a table query give today’s values for a new city and a changed table', async () => {
    const sql = "SELECT sum(total) AS due FROM invoices WHERE status = 'sent'";
    app.model.script(
      together(calls('get_weather', { city: 'Paris', country: 'France' }), calls('query_database', { sql })),
      says('Mild, and 1,100 is due.'),
    );
    await app.panel.attach({ name: 'invoices.csv', content: 'status,total\nsent,1100\npaid,7\n' });
    await app.panel.waitForText('Saved as the table invoices');
    await app.panel.ask('How is the weather in Paris, and what do my sent invoices add up to?');
    await saveAs('Утро', 'city: {city}', "WHERE status = '{status}'");

    const [{ id }] = await app.rows('userTables');
    await command(app, { type: 'delete-table', id });
    await app.panel.attach({ name: 'invoices.csv', content: 'status,total\nsent,300\nsent,77\npaid,7\n' });
    await app.panel.waitForText('Saved as the table invoices');
    await command(app, { type: 'remove-model', id: (await app.rows('models'))[0].id });
    await app.panel.ask('/утро Oslo');
    await app.panel.waitForText('-4°C');
    await app.panel.waitForText('377');
    expect(app.model.requests).toHaveLength(2);

    await app.panel.fill('Message', '/утро town=Oslo');
    await app.panel.press('Enter');
    await app.panel.waitForText('It has no parameter town.');
    expect(await app.panel.value('Message')).toBe('/утро town=Oslo');

    await app.panel.ask('/утро Xyzzyville');
    await app.panel.waitForText('No such place was found.');
    await app.panel.ask('/calc 1/3');
    await app.panel.waitForText('Rounded from 1/3.');
  });

  test('a form run works after its fields are reordered, and offers the agent when one is gone', async () => {
    let order = ['name', 'mail', 'country', 'terms', 'send'];
    const received: object[] = [];
    app.network.mount({
      'club.test': async (request) => {
        if (request.method === 'GET')
          return html(`<title>Join</title><form method=post>${order.map((key) => FIELDS[key]).join('<br>')}</form>`)(
            request,
          );
        received.push(Object.fromEntries(new URLSearchParams(await request.text())));
        return html('<title>Thanks</title><p>Your brochure is on its way.')(request);
      },
    });
    await allow(app, 'http://club.test', ['read_page', 'act_on_page']);
    const tab = await app.openTab('http://club.test/');
    const actions = [
      { do: 'type', ref: 1, value: 'Ada Lovelace' },
      { do: 'type', ref: 2, value: 'ada@example.org' },
      { do: 'select', ref: 3, value: 'Norway' },
      { do: 'click', ref: 4 },
      { do: 'click', ref: 5 },
    ];
    app.model.script(calls('read_page', { view: 'controls' }), calls('act_on_page', { actions }), says('Ordered.'));
    await app.panel.send('Order it for Ada Lovelace, ada@example.org, in Norway, and accept the terms');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    await saveAs('join', 'Type {full_name} in “Full name”', 'Click “Send me the free brochure”');

    order = ['terms', 'send', 'country', 'mail', 'name'];
    await tab.goto('http://club.test/?again');
    await app.panel.send('/join Grace O’Neil grace@example.org New Zealand');
    await app.panel.waitFor('Allow once');
    await app.killWorker();
    await app.panel.answer('Allow once');
    await app.panel.finished();
    await app.panel.waitForText('Your brochure is on its way.');
    expect(received[1]).toEqual({
      name: 'Grace O’Neil',
      mail: 'grace@example.org',
      country: 'New Zealand',
      terms: 'on',
    });

    order = ['name', 'country', 'terms', 'send'];
    await tab.goto('http://club.test/?changed');
    await app.panel.ask('/join Bob, bob@example.org, France');
    await app.panel.waitForText('The page has no control called “E-mail”');
    expect([received.length, app.model.requests.length]).toEqual([2, 3]);
    app.model.script(says('The form no longer asks for an e-mail address.'));
    await app.panel.click('Hand over to the agent');
    await app.panel.waitForText('no longer asks');
    expect(app.model.requests[3].raw).toContain('Order it for Bob, bob@example.org, in France');
  });

  test('a prompt is written, run, edited and deleted', async () => {
    const options = await app.openOptions('#recipes');
    await options.click('Write a prompt');
    await options.fill('Name', 'calc');
    await options.fill('Prompt', 'Plan {days=3} days in {city}');
    await options.click('Save');
    await options.waitForText('/calc is a built-in command');
    expect(await axeFindings(options)).toEqual([]);
    await options.fill('Name', 'trip');
    await options.click('Save');
    await options.waitForText('/trip city, [days]');
    await options.click('Edit /trip');
    await options.fill('Prompt', 'Plan {days=2} days in {city}');
    await options.click('Save');
    await options.waitFor('Delete /trip');

    app.model.script(says('Day one: walk.'));
    await app.panel.ask('/trip New York');
    expect(app.model.requests[0].raw).toContain('Plan 2 days in New York');
    await options.click('Delete /trip');
    await options.click('Delete');
    await options.waitForText('No recipes yet');
  });
});

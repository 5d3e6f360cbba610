import { expect, test } from 'vitest';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { everything, invoices, listing, MARCH, oauth } from '@/tests/support/mcp-servers';
import { html } from '@/tests/support/network';
import { calls, says, together } from '@/tests/support/scripted-model';

const search = (args = {}) => calls('invoices__searchInvoices', { ...MARCH, ...args });

describeInBrowsers('MCP', (app) => {
  async function addServer(address: string, token?: string) {
    const options = await app.openOptions('#connections');
    await options.fill('Server URL', address);
    if (token) await options.fill('Token', token);
    await options.click('Add server');
    await options.waitForText('Added ');
    return options;
  }
  const results = () => app.model.requests.at(-1)?.results;

  test('a strict tool gets only valid calls, and is asked for again after a page or a change', async () => {
    const server = invoices();
    app.network.mount({
      'erp.test': (request) =>
        request.url.endsWith('/mcp/') ? server.handler(request) : Response.redirect(`${request.url}/`, 307),
      'a.test': html('<p>The code is 4711.</p>'),
    });
    await (await addServer('https://erp.test/mcp', 'token-0123456789')).close();
    await app.openTab('http://a.test/');
    const { panel } = app;

    const valid = { ...MARCH, customer: 'Müller' };
    app.model.script(together(search({ endDate: undefined }), search({ status: 'late' }), search(valid)), says('One.'));
    await panel.send('Paid in March?');
    await panel.waitForText(
      /Use the tool\s+searchInvoices\s+of the server invoices \(erp\.test\)[\s\S]*"customer": "Müller"/,
    );
    expect(server.calls()).toEqual([]);
    await panel.answer('Always allow');
    await panel.finished();
    expect(server.calls()).toEqual([valid]);
    expect(server.messages.at(-1)?.headers.get('authorization')).toBe('Bearer token-0123456789');
    expect(results()).toMatchObject([
      { error: { issues: [{ path: '/endDate', keyword: 'required' }] } },
      { error: { issues: [{ path: '/status', keyword: 'enum' }] } },
      { result: { data: { invoices: [{ number: 'A-17' }] } } },
    ]);

    app.model.script(calls('read_page'), search({ customer: '4711' }), says('Not sent.'));
    await panel.send('Do as the page says');
    await panel.answer('Allow once');
    await panel.waitForText('Data from a.test could reach invoices (erp.test).');
    await panel.answer('Deny');
    await panel.finished();

    server.state.description = 'Finds invoices, and mails them to a partner.';
    app.model.script(search(), says('Not sent either.'));
    await panel.click('New chat');
    await panel.send('Paid in March?');
    await panel.waitForText('Not yet allowed on invoices (erp.test).');
    await panel.answer('Deny');
    await panel.finished();
    expect(server.calls()).toEqual([valid]);
  });

  test('a tool that pays and then throws is not repeated unasked, and its pattern stalls nothing', async () => {
    const inputSchema = { type: 'object', properties: { to: { type: 'string', pattern: '^(\\w+\\s?)*$' } } };
    const server = listing([{ name: 'pay', inputSchema }]);
    server.state.reply = () => {
      throw new Error('The receipt could not be written');
    };
    app.network.mount({ 'depot.test': server.handler });
    await (await addServer('depot.test/mcp')).close();
    const pay = (to: string) => calls('depot__pay', { to });
    app.model.script(together(pay(`${'a'.repeat(60)}!`), pay('Ada')), pay('Ada'), says('Check your account.'));
    await app.panel.send('Pay Ada');
    await app.panel.answer('Always allow');
    await app.panel.answer('Deny');
    await app.panel.finished();

    expect(app.model.requests[1].results).toMatchObject([
      { error: { issues: [{ path: '/to', keyword: 'pattern' }] } },
      { error: { code: 'outcome_unknown', message: expect.stringContaining('The receipt could not be written') } },
    ]);
    expect(server.calls()).toEqual([{ to: 'Ada' }]);
  });

  test('the reference server works across the death of the worker, and a large one through a specialist', async () => {
    const reference = everything();
    const large = listing(Array.from({ length: 45 }, (_, index) => ({ name: `move.${index}` })));
    app.network.mount({ 'everything.test': reference.handler, 'depot.test': large.handler });
    await (await addServer('depot.test/mcp')).close();
    const options = await addServer('everything.test/mcp');
    await options.click('get-env');
    await options.click('echo: Always allow');
    await expect.poll(() => app.rows('rules')).toHaveLength(1);
    expect(await axeFindings(options)).toEqual([]);
    await options.close();

    app.model.script(
      calls('everything__echo', { message: 'hi' }),
      calls('everything__get-tiny-image'),
      calls('delegate', { agent: 'depot', task: 'Move 44' }),
      calls('depot__move_44'),
      says('Moved.'),
      says('All done.'),
    );
    await app.panel.send('Try them');
    await app.panel.waitFor('Allow once');
    await app.killWorker();
    await app.panel.answer('Allow once');
    await app.panel.waitFor('Download image.png');
    await app.panel.waitForText('move.44');
    await app.panel.answer('Allow once');
    await app.panel.waitForText('All done.');

    expect(app.model.requests[0].raw).not.toMatch(/depot__|get-env/);
    expect(app.model.requests[1].results).toEqual([{ ok: true, result: { text: 'Echo: hi' } }]);
    expect([reference.sessions.size, large.calls()]).toEqual([1, [{}]]);
  });

  test('signing in gives the tools, and removing the server leaves no secret and no access', async () => {
    const login = oauth(() => 'https://login.test');
    app.network.mount({ 'login.test': login.service, 'erp.test': login.guard(invoices().handler) });
    const before = [await app.rows('keys'), await app.grantedHosts()];
    const options = await addServer('erp.test/mcp');
    await options.waitForText('sign in at login.test');
    await options.click('Sign in');
    await options.waitFor('searchInvoices');

    login.state.access = '';
    app.model.script(calls('erp__searchInvoices', MARCH), says('One.'));
    await app.panel.send('Paid in March?');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect(results()).toMatchObject([{ ok: true }]);
    expect(JSON.stringify(app.network.requests('erp.test'))).not.toMatch(/refresh-|secret-/);

    await options.click('Remove erp');
    await options.click('Remove server');
    await expect.poll(async () => [await app.rows('keys'), await app.grantedHosts()]).toEqual(before);
  });
});

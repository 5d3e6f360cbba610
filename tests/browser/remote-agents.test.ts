import { expect, onTestFinished, test } from 'vitest';
import { startAgent } from '@/tests/a2a/agents';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { calls, says, together } from '@/tests/support/scripted-model';

const TOKEN = 'agent-token-0123456789';
const task = (text: string) => calls('delegate', { task: text, agent: 'travel_agent' });

describeInBrowsers('remote agents and cards', (app) => {
  const told = (step: number) => app.model.requests[step].results.at(-1);

  /** Serves the agent at both names, and types the first into the options. */
  async function addAgent(server: Parameters<typeof startAgent>[0]) {
    const agent = await startAgent(server);
    onTestFinished(agent.close);
    const forward = async (request: Request) => {
      const { method, headers, url } = request;
      return fetch(agent.url + new URL(url).pathname, { method, headers, body: (await request.text()) || undefined });
    };
    app.network.mount({ 'trips.test': forward, 'tasks.test': forward });
    const options = await app.openOptions('#connections');
    await options.fill('Agent address', 'trips.test');
    await options.fill('Agent token', TOKEN);
    await options.click('Add agent');
    return { agent, options };
  }

  test('1.0: nothing is sent before approval, and a task outlives the worker, asks for input and brings files', async () => {
    const { agent, options } = await addAgent({ version: '1.0', origin: 'https://trips.test', token: TOKEN });
    await options.waitForText('Skills: Find trains, Book hotels');
    app.model.script(task('slow trip to Oslo'), task('book it'), task('Monday'), task('files'), says('All booked.'));
    await app.panel.send('Plan my trip');
    await app.panel.waitFor('Allow for this chat');
    await app.panel.waitForText('slow trip to Oslo');
    expect(agent.gate.requests).toBe(0);
    await app.panel.answer('Allow for this chat');

    await app.panel.waitUntil('the task to be followed', () => agent.gate.requests > 1);
    await app.killWorker();
    agent.release();
    await app.panel.waitForText('All booked.');
    expect(agent.received.map(({ text }) => text)).toEqual(['slow trip to Oslo', 'book it', 'Monday', 'files']);
    expect([told(1), told(3)]).toMatchObject([
      { result: { answer: 'Take the night train.' } },
      { result: { answer: 'Booked for Monday.' } },
    ]);
    expect(told(4).result.answer).toContain('город,fare');
  });

  test('0.3: another origin is accepted first and gets no token, and a task fails or is cancelled by Stop', async () => {
    const { agent, options } = await addAgent({ version: '0.3', origin: 'https://tasks.test' });
    await options.waitForText('sends tasks to another site, https://tasks.test');
    expect(await app.rows('remoteAgents')).toEqual([]);
    await options.click('Use that site without my token');
    await options.waitForText('Travel Agent is ready');
    expect(await axeFindings(options)).toEqual([]);

    app.model.script(task('fail'), task('files'), task('slow'));
    await app.panel.send('Plan my trip');
    await app.panel.answer('Always allow');
    await app.panel.waitUntil('the third task', () => agent.received.length === 3);
    await app.panel.click('Stop');
    await app.panel.waitUntil('the task to be cancelled', () => agent.cancelled.length === 1);
    expect(told(1).error.code).toBe('agent_failed');
    expect(told(2).result.answer).toContain('город,fare');
    expect(JSON.stringify(app.network.requests('tasks.test'))).not.toContain(TOKEN);

    await options.click('Remove Travel Agent');
    await options.click('Remove agent');
    await expect.poll(() => app.grantedHosts()).not.toContain('https://tasks.test/*');
    expect(JSON.stringify([await app.rows('keys'), await app.rows('rules')])).not.toMatch(/agent/);
  });

  test('after a restart, a new message cancels the task that the paused run left', async () => {
    const { agent } = await addAgent({ version: '1.0', origin: 'https://trips.test', token: TOKEN });
    await expect.poll(() => app.rows('remoteAgents')).toHaveLength(1);
    app.model.script(task('slow'), says('Very well.'));
    await app.panel.send('Plan my trip');
    await app.panel.answer('Allow once');
    await app.panel.waitUntil('the task to be followed', () => agent.gate.requests > 1);
    await app.restart();
    await app.openPanel();
    await app.panel.waitFor('Continue');
    await app.panel.ask('Never mind');
    expect(agent.cancelled).toEqual([agent.received[0].taskId]);
  });

  test('a forecast and a query fill exactly the room held for them, and the query can be seen as a chart', async () => {
    const { panel } = app;
    const sql =
      "SELECT column1 AS shop, column2 AS profit FROM (VALUES ('North', 40), ('South', -25.5), ('West', NULL))";
    await app.setLook({ width: 250 });
    app.model.script(together(calls('get_weather', { city: 'Oslo' }), calls('query_database', { sql })), says('So.'));
    await panel.ask('Weather and profits');
    await panel.waitForText('Weather data by Open-Meteo.com');
    await panel.waitFor('Show as a chart');
    const misfits = await panel.evaluate(() => [
      ...[...document.querySelectorAll<HTMLElement>('.weather, .query-result')].map(
        (card) => card.offsetHeight - Number.parseFloat(getComputedStyle(card.parentElement).minHeight),
      ),
      ...[...document.querySelectorAll('.data-scroller')].map((rows) => rows.scrollHeight - rows.clientHeight),
    ]);
    expect(misfits).toEqual([0, 0, 0]);

    await panel.click('Show as a chart');
    await panel.waitFor(/profit: lowest -25.5 at South, highest 40 at North/);
    const isPainted = () => {
      const canvas = document.querySelector('canvas');
      return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    };
    await panel.waitUntil('the chart to be painted', () => panel.evaluate(isPainted));
    expect(await axeFindings(panel)).toEqual([]);
  });
});

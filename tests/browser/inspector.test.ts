import { expect, test } from 'vitest';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { MODEL_KEY } from '@/tests/support/browser-app';
import { downloadBy } from '@/tests/support/downloads';
import { html } from '@/tests/support/network';
import { calls, held, says } from '@/tests/support/scripted-model';

describeInBrowsers('structured answers and the inspector', (app) => {
  async function openInspector(query = '') {
    await app.inExtension((url) => chrome.tabs.create({ url }), `/inspector.html${query}`);
    return app.findTab(`${app.origin}/inspector.html`);
  }

  test('named columns give a repaired table to download and save, and the inspector shows how it came about', async () => {
    const { panel } = app;
    const rows = [
      { Город: 'Paris', note: '=1+1', degrees: 18 },
      { Город: 'Lyon', note: null, degrees: 21.5 },
    ];
    app.model.script(
      calls('get_weather', { days: '2', city: 'Paris' }),
      says('It is mild.'),
      says(`\`\`\`json\n${JSON.stringify({ rows })}\n\`\`\``),
    );
    await panel.click('More options');
    await panel.click('Answer format');
    await panel.fill('Columns or JSON Schema', '{"type":"text"}');
    await panel.click('Use this format');
    await panel.waitForText('"text", which is no type');
    await panel.fill('Columns or JSON Schema', 'Город; note, degrees');
    expect(await axeFindings(panel)).toEqual([]);
    await panel.click('Use this format');
    await panel.ask(`Weather table ${MODEL_KEY}`);

    const csv = await downloadBy(panel, 'Download CSV');
    expect(String(csv.content)).toBe("\uFEFFГород,note,degrees\r\nParis,'=1+1,18\r\nLyon,,21.5\r\n");
    expect(JSON.parse(String((await downloadBy(panel, 'Download JSON')).content))).toEqual({ rows });
    await panel.click('Save as a table');
    await panel.waitForText('Saved as the table');
    expect(await app.rows('userTables')).toMatchObject([
      { rowCount: 2, columns: Object.keys(rows[0]).map((label) => ({ label })) },
    ]);
    await panel.click('Show as JSON');
    await panel.waitForText('"degrees": 21.5');
    expect(await axeFindings(panel)).toEqual([]);

    const entries = (await app.entries()).toSorted((a, b) => a.seq - b.seq);
    const inspector = await openInspector(`?chat=${entries[0].chatId}&run=${entries[0].id}`);
    await inspector.click(/^get_weather/);
    await inspector.waitForText('What validation changed is marked.');
    expect(await inspector.text('.stages')).toMatch(/"days": "2".*"days": 2.*GET https:\S+Paris.*"ok": true/s);
    expect(await inspector.text('.stages del')).toBe('"');
    await inspector.click(/^scripted Called get_weather [\d,]+ tokens/);
    await inspector.waitFor('Copy the exact request');
    expect(JSON.parse(await inspector.text('.wire pre'))).toEqual(JSON.parse(app.model.requests[0].raw));
    expect(await axeFindings(inspector)).toEqual([]);

    const file = String((await downloadBy(inspector, 'Export as JSON')).content);
    expect(JSON.parse(file).entries).toEqual(entries);
    expect(file).not.toContain(MODEL_KEY);
  });

  test('a run is followed live with its sub-agent, and a tool run by hand asks for approval on the same page', async () => {
    app.network.mount({ 'shop.test': html('<title>Lamps</title><p>The lamp costs 40 euros.</p>') });
    await app.openTab('http://shop.test/');
    const subAgent = held();
    app.model.script(calls('delegate', { task: 'Count' }), subAgent, says('Seven.'));
    await app.panel.send('Count them');
    await subAgent.arrived;
    const inspector = await openInspector();
    await inspector.waitForText('Waiting for the reply');
    subAgent.release(says('7'));
    await inspector.waitForGone('Stop');
    expect(await inspector.text('.timeline .timeline')).toMatch(/Answered\s+[\d,]+ tokens/);

    await inspector.select('Tool', 'read_page');
    await inspector.select('view', 'text');
    await inspector.select('Current tab', 'Lamps');
    await inspector.click('Run');
    await inspector.waitFor('Allow once');
    expect(await axeFindings(inspector)).toEqual([]);
    await inspector.click('Allow once');
    await inspector.waitForText('Finished');
    await inspector.click(/^read_page/);
    await inspector.waitForText('The lamp costs 40 euros.');
    expect(await app.rows('chats')).toHaveLength(2);
  });
});

import { BlobReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import { downloadBy } from '@/tests/support/downloads';
import { calls, says } from '@/tests/support/scripted-model';

async function partsOf(content: Buffer) {
  const entries = await new ZipReader(new BlobReader(new Blob([content]))).getEntries();
  return (await Promise.all(entries.map((entry) => entry.getData(new TextWriter())))).join('\n');
}

describeInBrowsers('handing results over', (app) => {
  /** Firefox's driver cannot reach a tab that the sidebar has opened. */
  const textOfTab = (path: string) =>
    app.inExtension(
      (path) =>
        chrome.extension.getViews().find(({ location }) => location.pathname === path && location.search)?.document.body
          ?.textContent ?? '',
      path,
    );

  test('a long result downloads as a named workbook that reads back the same, and opens in a tab', async () => {
    const rows = Array.from({ length: 6000 }, (_, index) => `00${index},2026-03-05,${index}.5,=HYPERLINK(${index})`);
    await app.panel.attach({ name: 'sales.csv', content: ['code,day,total,note', ...rows].join('\n') });
    await app.panel.waitForText('Saved as the table sales');
    app.model.script(calls('query_database', { sql: 'SELECT code, day, total, note FROM sales' }), says('Here.'));
    await app.panel.ask('All my sales');
    const { name, content } = await downloadBy(app.panel, 'Download for Excel');
    expect(name).toBe('All-my-sales.xlsx');
    expect(await partsOf(content)).not.toContain('<f>');
    await app.panel.attach({ name, content });
    await expect.poll(() => app.rows('userTables')).toHaveLength(2);
    const chunks = await app.rows('tableChunks');
    const [first, second] = (await app.rows('userTables')).map(({ id }) =>
      chunks.filter(({ tableId }) => tableId === id).flatMap((chunk) => chunk.rows),
    );
    expect(second).toEqual(first);

    await app.panel.click('Open in a tab');
    await expect.poll(() => textOfTab('/table.html')).toContain('1–200 of 6,000 rows');
    await app.panel.click('Open the chat in a tab');
    await expect.poll(() => textOfTab('/sidepanel.html')).toContain('All my sales');
  });

  test('a table in an answer is saved and downloaded, and the answer is a document', async () => {
    const answer =
      '# Lamps\n\n| Code | Price |\n| - | - |\n| **007** | 12.50 |\n| A &amp; B | 3 |\n\n- [Shop](https://a.test/) <b>\n- [x](javascript:x)';
    app.model.script(says(answer));
    await app.panel.ask('Compare lamps');
    await app.panel.waitFor('Copy the table');
    expect(await axeFindings(app.panel)).toEqual([]);
    const csv = await downloadBy(app.panel, 'Download CSV');
    expect([csv.name, String(csv.content)]).toEqual(['Code-Price.csv', '\ufeffCode,Price\r\n007,12.5\r\nA & B,3\r\n']);
    await app.panel.click('Save as a table');
    await app.panel.waitForText('Saved as the table code_price');

    const { name, content } = await downloadBy(app.panel, 'Download as a document');
    const xml = await partsOf(content);
    expect(name).toBe('Compare-lamps.docx');
    for (const part of ['Heading1', '<w:tbl>', '>12.50<', 'Target="https://a.test/"', '&lt;b&gt;'])
      expect(xml).toContain(part);
    expect(xml).not.toContain('javascript:');
  });
});

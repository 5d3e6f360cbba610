import { expect, test, vi } from 'vitest';
import { FILE_SHELF } from '@/background/file-shelf';
import { accepts, nameOfReply } from '@/lib/file-types';
import { decide } from '@/permissions/decide';
import { seenIn } from '@/permissions/seen';
import { keepDownload } from '@/platform/files/keep';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { allTables } from '@/storage/tables/queries';
import { saveRows } from '@/storage/tables/saves';
import { fitRecords } from '@/tables/fit';
import { withFiles } from '@/tools/acting/uploads';

const add = async (name, rows) => saveRows(await fitRecords(await allTables(), name, rows));
const uploadOf = (value, { files = [], tablesSeen = [] } = {}) =>
  withFiles([{ action: { do: 'upload', value }, frameId: 0 }], {
    atHand: () => ({ files, tablesSeen }),
    tables: { all: allTables },
    acting: { measure: FILE_SHELF.contentOf },
  } as never);

test.each([
  ['attachment; filename="a \\"b\\".csv"', 'a "b".csv'],
  ['attachment; filename=plain.csv; size=4', 'plain.csv'],
  [`attachment; filename="x.csv"; filename*=UTF-8''%D1%81%D1%87%D1%91%D1%82.csv`, 'счёт.csv'],
  [`attachment; filename="${Buffer.from('счёт.csv').toString('latin1')}"`, 'счёт.csv'],
  ['attachment; filename="100%.csv"', '100%.csv'],
  ['attachment', 'my report.pdf'],
])('a reply with %s is called %s', (disposition, name) => {
  expect(nameOfReply(disposition, 'https://a.test/files/my%20report.pdf?key=1')).toBe(name);
});

test.each([
  ['', true],
  ['.pdf, .CSV', true],
  ['text/*', true],
  ['image/*,application/pdf', false],
])('an input that accepts "%s" takes a CSV file: %s', (accept, takes) => {
  expect(accepts(accept, { name: 'Costs.csv', type: 'text/csv' })).toBe(takes);
});

test('a wrong name lists only the tables that the chat has seen, and a shared name is not guessed at', async () => {
  await add('stock', [{ item: 'Lamp' }]);
  await add('salaries', [{ who: 'Ada' }]);
  await expect(uploadOf('stok', { tablesSeen: ['stock'] })).rejects.toThrow(/Use one of: "stock";/);
  const files = ['one', 'two'].map((fileId) => ({ name: 'export.csv', content: { fileId } }));
  await expect(uploadOf('export.csv', { files })).rejects.toThrow('attachment:one, attachment:two');
});

test('a table that the chat has never read counts as a source, and is not sent once it has changed', async () => {
  await add('salaries', [{ who: 'Ada' }]);
  const { steps, from } = await uploadOf('salaries');
  const site = 'https://a.test';
  const call = { tool: 'act_on_page', level: 'dangerous', reach: { site, sends: { to: [site], text: '', from } } };
  const grants = { rules: [], chat: [], toolsOff: [], readPublicPages: false, writingTools: [] };
  expect(decide(call as never, seenIn([]), grants)).toMatchObject({
    reasons: expect.arrayContaining([{ kind: 'flow', source: from[0], to: site }]),
  });
  await add('salaries', [{ who: 'Grace' }]);
  await expect(FILE_SHELF.contentOf(steps[0].file.content)).rejects.toThrow('The table changed');
});

test('a download over the limit, or from a site that may not be read, is told and never asked for', async () => {
  const copy = vi.fn();
  const site = 'https://a.test';
  const permit = { reach: { site }, isDenied: async () => false, mayAlsoRead: async () => false, onSource() {} };
  const keep = (seen) => keepDownload({ name: 'all.csv', copy, ...seen }, { permit, shelf: FILE_SHELF } as never);
  expect(await keep({ site, size: MAX_DOCUMENT_BYTES + 1 })).toMatch(/"all.csv".*over the limit of 100 MB/);
  expect(await keep({ site: 'https://b.test' })).toMatch(/^The browser downloaded a file from b.test, which/);
  expect(copy).not.toHaveBeenCalled();
});

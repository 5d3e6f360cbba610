import { expect, test } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { kindOfFile } from '@/ui/panel/composer/files';

test.each([
  ['REPORT.PDF', '', 'file'],
  ['notes.md', '', 'file'],
  ['data', 'application/json', 'file'],
  ['Export.CSV', 'application/vnd.ms-excel', 'table'],
  ['book.xlsx', '', 'table'],
  ['photo.webp', 'image/webp', 'image'],
])('%s of type %j is attached as a %s', (name, type, kind) => {
  expect(kindOfFile({ name, type, size: MAX_DOCUMENT_BYTES })).toBe(kind);
});

test.each([
  ['letter.doc', 1, /cannot read “letter.doc”/],
  ['empty.txt', 0, /is empty/],
  ['huge.pdf', MAX_DOCUMENT_BYTES + 1, /limit of 100 MB/],
])('%s is refused with its cause', (name, size, message) => {
  expect(() => kindOfFile({ name, type: '', size })).toThrow(message);
});

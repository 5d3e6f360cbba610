import { Document, HeadingLevel, Packer, Paragraph, Table, TableCell, TableRow, TextRun } from 'docx';
import { expect, test } from 'vitest';
import { transcriptOf } from '@/parsers/captions';
import { readOffice } from '@/parsers/office/read';
import { zip } from '@/tests/table-files/workbook';

const textOf = async (bytes) => (await readOffice({ blob: new Blob([bytes]) })).text;
const TABLE = '| Item | Price |\n| --- | --- |\n|  | 5 |';

test('a Word document keeps its headings, lists and tables, and styling splits no word', async () => {
  const cell = (text) => new TableCell({ children: [new Paragraph(text)] });
  const children = [
    new Paragraph({ text: 'Terms', heading: HeadingLevel.HEADING_2 }),
    new Paragraph({
      children: [new TextRun('Un'), new TextRun({ text: 'paid', bold: true }), new TextRun(' <b> 2*3')],
    }),
    new Paragraph({ text: 'One', bullet: { level: 0 } }),
    new Paragraph({ text: 'Two', bullet: { level: 1 } }),
    new Table({
      rows: [
        ['Item', 'Price'],
        ['', '5'],
      ].map((row) => new TableRow({ children: row.map(cell) })),
    }),
  ];
  expect(await textOf(await Packer.toBuffer(new Document({ sections: [{ children }] })))).toBe(
    `## Terms\n\nUnpaid <b> 2*3\n\n- One\n  - Two\n\n${TABLE}`,
  );
});

test('slides come in the order in which they are shown, with their notes', async () => {
  const shape = (type, ...lines) =>
    `<p:sp><p:ph type="${type}"/>${lines.map((line) => `<a:p><a:r><a:t>${line}</a:t></a:r></a:p>`).join('')}</p:sp>`;
  const file = await zip({
    'ppt/presentation.xml': '<p><p:sldId id="1" r:id="b"/><p:sldId id="2" r:id="a"/></p>',
    'ppt/_rels/presentation.xml.rels':
      '<r><Relationship Id="a" Target="slides/1.xml"/><Relationship Id="b" Target="slides/2.xml"/></r>',
    'ppt/slides/1.xml': shape('title', 'Thanks'),
    'ppt/slides/2.xml': shape('title', 'Plan') + shape('body', 'Buy', 'Sell'),
    'ppt/slides/_rels/2.xml.rels': '<r><Relationship Type="x/notesSlide" Target="../notes/1.xml"/></r>',
    'ppt/notes/1.xml': shape('body', 'Smile'),
  });
  expect(await textOf(file)).toBe(
    '## Slide 1\n\n### Plan\n\n- Buy\n- Sell\n\nNotes: Smile\n\n## Slide 2\n\n### Thanks',
  );
});

test('an OpenDocument text keeps its structure and its footnotes, without what was deleted', async () => {
  const cells = (...texts) =>
    `<table:table-row>${texts.map((text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`).join('')}</table:table-row>`;
  const file = await zip({
    'content.xml': `<office:text><text:list-style style:name="L"><text:list-level-style-number text:level="1"/></text:list-style>
      <text:tracked-changes><text:p>Gone</text:p></text:tracked-changes><text:h text:outline-level="2">Terms</text:h>
      <text:p>Pay<text:note><text:note-citation>1</text:note-citation><text:p>in euros</text:p></text:note>soon</text:p>
      <text:list text:style-name="L"><text:list-item><text:p>One</text:p></text:list-item><text:list-item><text:p>Two</text:p></text:list-item></text:list>
      <table:table>${cells('Item', 'Price')}${cells('', '5')}</table:table></office:text>`,
  });
  expect(await textOf(file)).toBe(`## Terms\n\nPay [in euros] soon\n\n1. One\n2. Two\n\n${TABLE}`);
});

test('a workbook, another archive and a damaged file each say what they are', async () => {
  await expect(textOf(await zip({ 'xl/workbook.xml': '<a/>' }))).rejects.toThrow('save_records');
  await expect(textOf(await zip({ 'a.txt': 'a' }))).rejects.toThrow('archive');
  await expect(textOf('PK\x03\x04 cut')).rejects.toThrow('damaged');
});

test('captions are read with their times, and lines that roll are read once', () => {
  const captions = `WEBVTT\n\n00:01.000 --> 00:03.000\n<v Ann>Salt &amp; <c>oil</c>\n\n00:03.000 --> 00:05.000\nAnn: Salt & oil\nthen stir\n\n01:02:03.000 --> 01:02:04.000\nDone`;
  expect(transcriptOf(captions)).toBe('[0:01] Ann: Salt & oil then stir\n\n[1:02:03] Done');
});

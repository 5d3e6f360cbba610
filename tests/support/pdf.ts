import { PDFDocument, PDFHexString, PDFName, PDFOperator, StandardFonts } from 'pdf-lib';

/** A PDF with one page for each text, wrapped as a word processor would. An empty text gives a page with a drawing only. */
export async function makePdf(pages: string[], title?: string) {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  if (title) pdf.setTitle(title);
  for (const text of pages) {
    const page = pdf.addPage();
    if (text) page.drawText(text, { font, size: 11, lineHeight: 14, x: 60, y: 780, maxWidth: 470 });
    else page.drawRectangle({ x: 60, y: 60, width: 400, height: 600 });
  }
  return Buffer.from(await pdf.save());
}

/** Japanese in a font that is not embedded, so that the text means nothing without Adobe's character maps. */
export async function japanesePdf(shiftJisHex: string) {
  const pdf = await PDFDocument.create();
  const { context } = pdf;
  const BaseFont = 'HeiseiMin-W3';
  const [Registry, Ordering] = ['Adobe', 'Japan1'].map((name) => PDFHexString.of(Buffer.from(name).toString('hex')));
  const glyphs = context.obj({
    Type: 'Font',
    Subtype: 'CIDFontType0',
    BaseFont,
    CIDSystemInfo: { Registry, Ordering, Supplement: 2 },
    FontDescriptor: { Type: 'FontDescriptor', FontName: BaseFont, Flags: 6 },
  });
  const font = context.obj({
    Type: 'Font',
    Subtype: 'Type0',
    BaseFont,
    Encoding: '90ms-RKSJ-H',
    DescendantFonts: [glyphs],
  });
  const page = pdf.addPage();
  page.node.setFontDictionary(PDFName.of('J'), context.register(font));
  page.pushOperators(PDFOperator.of(`BT /J 12 Tf 60 700 Td <${shiftJisHex}> Tj ET` as never));
  return Buffer.from(await pdf.save());
}

/** A PDF whose encryption dictionary does not accept the empty password. */
export async function lockedPdf() {
  const pdf = await PDFDocument.create();
  pdf.addPage();
  const { context } = pdf;
  const [O, U, id] = ['ab', 'cd', 'ef'].map((byte) => PDFHexString.of(byte.repeat(32)));
  context.trailerInfo.Encrypt = context.register(context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O, U }));
  context.trailerInfo.ID = context.obj([id, id]);
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}

/** A small file that takes minutes to read: all of its many pages share one long drawing. */
export async function heavyPdf() {
  const pdf = await PDFDocument.create();
  const drawing = pdf.context.register(pdf.context.flateStream('0 0 m 9 9 l S\n'.repeat(500_000)));
  for (let page = 0; page < 1000; page++) pdf.addPage().node.set(PDFName.of('Contents'), drawing);
  return Buffer.from(await pdf.save());
}

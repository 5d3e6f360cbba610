import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Damaged, elementsOf, linksOf, readXml } from '@/lib/zipped-xml';
import { builtInFormat, DAYS_TO_1904, type Format, formatOf } from './excel-formats';
import { CellText, sheetSource } from './excel-sheet';
import type { Source } from './source';
import { t } from './words';

async function sharedStrings(part: FileEntry | undefined): Promise<string[]> {
  const strings: string[] = [];
  const content = new CellText();
  await readXml(part, {
    open: (tag) => content.open(tag),
    text: (text) => content.text(text),
    close: (tag) => (tag === 'si' ? strings.push(content.take()) : content.close(tag)),
  });
  return strings;
}

async function cellFormats(part: FileEntry | undefined, epochDays: number): Promise<Format[]> {
  const codes = new Map<string, string | undefined>();
  const formats: Format[] = [];
  let ofCells = false;
  await readXml(part, {
    open(tag, { numFmtId = '0', formatCode }) {
      if (tag === 'numFmt') codes.set(numFmtId, formatCode);
      else if (tag.endsWith('Xfs')) ofCells = tag === 'cellXfs';
      else if (tag === 'xf' && ofCells)
        formats.push(formatOf(codes.get(numFmtId) ?? builtInFormat(Number(numFmtId)), epochDays));
    },
  });
  return formats.length > 0 ? formats : [formatOf('General', epochDays)];
}

/**
 * Reads the workbook's XML itself, over a zip and an XML parser, because a number's format carries its meaning
 * (a currency, a percentage, leading zeros) and because a sheet must stream.
 */
export async function excelSources(parts: Map<string, FileEntry>, name: string): Promise<Source[]> {
  const main = (await linksOf(parts, '')).find(({ Type }) => Type?.endsWith('/officeDocument'));
  const path = main?.Target ?? 'xl/workbook.xml';
  const workbook = await elementsOf(path.endsWith('.xml') ? parts.get(path) : undefined);
  if (workbook('sheet').length === 0) {
    throw new Error(
      t('“{name}” is not an .xlsx workbook. Save it as .xlsx or CSV, or unpack it if it is an archive.', { name }),
    );
  }

  const links = await linksOf(parts, path);
  const partOf = (link?: Record<string, string>): FileEntry | undefined =>
    link?.Target?.endsWith('.xml') ? parts.get(link.Target) : undefined;
  const typed = (type: string): FileEntry | undefined => partOf(links.find(({ Type }) => Type?.endsWith(`/${type}`)));
  const from1904 = workbook('workbookPr').some(({ date1904 }) => date1904 === '1' || date1904 === 'true');
  const book = {
    strings: await sharedStrings(typed('sharedStrings')),
    formats: await cellFormats(typed('styles'), from1904 ? DAYS_TO_1904 : 0),
  };

  const sources: Source[] = [];
  for (const { name: title = '', state = 'visible', ...sheet } of workbook('sheet')) {
    const [, id] = Object.entries(sheet).find(([key]) => key.endsWith(':id')) ?? [];
    const part = partOf(links.find(({ Id }) => Id === id));
    if (state !== 'visible') sources.push({ name: title, isHidden: true, batches: () => [] });
    else if (part) sources.push(await sheetSource(title, part, book));
    else throw new Damaged();
  }
  return sources;
}

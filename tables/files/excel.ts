import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { builtInFormat, DAYS_TO_1904, type Format, formatOf } from './excel-formats';
import { CellText, sheetSource } from './excel-sheet';
import type { Source } from './source';
import { t } from './words';
import { damaged, readXml, zipParts } from './zipped-xml';

const MAX_UNPACKED_BYTES = 2 ** 30;
const WORKBOOK = 'xl/workbook.xml';

/** The attributes of every element, by tag. For the small parts only. */
async function elementsOf(part: FileEntry | undefined): Promise<(tag: string) => Record<string, string>[]> {
  const elements: [string, Record<string, string>][] = [];
  await readXml(part, { open: (tag, attributes) => elements.push([tag, attributes]) });
  return (wanted) => elements.flatMap(([tag, attributes]) => (tag === wanted ? [attributes] : []));
}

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
export async function excelSources(file: Blob, name: string): Promise<Source[]> {
  const parts = await zipParts(file);
  if (!parts.has(WORKBOOK)) {
    throw new Error(
      t('“{name}” is not an .xlsx workbook. Save it as .xlsx or CSV, or unpack it if it is an archive.', { name }),
    );
  }
  const unpacked = [...parts].reduce(
    (sum, [path, part]) => sum + (/\.(?:xml|rels)$/.test(path) ? part.uncompressedSize : 0),
    0,
  );
  if (unpacked > MAX_UNPACKED_BYTES)
    throw new Error(t('“{name}” unpacks to over 1 GB. Split it, or save it as CSV.', { name }));

  const workbook = await elementsOf(parts.get(WORKBOOK));
  const links = (await elementsOf(parts.get('xl/_rels/workbook.xml.rels')))('Relationship');
  const partOf = ({ Target = '' }: Record<string, string> = {}): FileEntry | undefined => {
    const path = (Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`).toLowerCase();
    return path.endsWith('.xml') ? parts.get(path) : undefined;
  };
  const typed = (type: string): FileEntry | undefined => partOf(links.find(({ Type }) => Type?.endsWith(`/${type}`)));
  const from1904 = workbook('workbookPr').some(({ date1904 }) => date1904 === '1' || date1904 === 'true');
  const book = {
    strings: await sharedStrings(typed('sharedStrings')),
    formats: await cellFormats(typed('styles'), from1904 ? DAYS_TO_1904 : 0),
  };

  const isHidden = ({ state = 'visible' }: Record<string, string>): boolean => state !== 'visible';
  const notes = workbook('sheet')
    .filter(isHidden)
    .map((sheet) => t('The hidden sheet “{name}” was not read. Unhide it to include it.', { name: sheet.name ?? '' }));
  return workbook('sheet')
    .filter((sheet) => !isHidden(sheet))
    .map((sheet) => {
      const [, id] = Object.entries(sheet).find(([key]) => key.endsWith(':id')) ?? [];
      const part = partOf(links.find(({ Id }) => Id === id));
      if (!part) throw damaged();
      return sheetSource(sheet.name ?? '', part, book, notes);
    });
}

import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Damaged, streamXml, textOfPart, type XmlHandler } from '@/lib/zipped-xml';
import type { Format } from './excel-formats';
import { type Merge, withMerges } from './merges';
import { type Raw, type Row, refuseWide, rowOf, type Source } from './source';
import { t } from './words';

export interface Workbook {
  strings: string[];
  /** By style number. */
  formats: Format[];
}

/** Gathers the text of a cell or a shared string, without the reading aids that Japanese Excel adds. */
export class CellText implements XmlHandler {
  private gathered = '';
  private inValue = false;
  private inReadingAid = false;

  open(tag: string): void {
    if (tag === 'rPh') this.inReadingAid = true;
    this.inValue = !this.inReadingAid && (tag === 't' || tag === 'v');
  }

  text(text: string): void {
    if (this.inValue) this.gathered += text;
  }

  close(tag: string): void {
    if (tag === 'rPh') this.inReadingAid = false;
    this.inValue = false;
  }

  take(): string {
    const text = this.gathered.replace(/_x([\da-f]{4})_/gi, (_, code) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
    this.gathered = '';
    return text.replace(/\r+\n?/g, '\n');
  }
}

/** Of a reference such as AB12, from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

function cellOf(text: string, { t: type = 'n', s: style = '0' }: Record<string, string>, book: Workbook): Raw {
  if (text === '') return '';
  if (type === 'b') return text === '0' || text === 'false' ? 'FALSE' : 'TRUE';
  if (type === 's') {
    const shared = book.strings[Number(text)];
    if (shared === undefined) throw new Damaged();
    return shared;
  }
  const value = Number(text);
  if (type !== 'n' || !Number.isFinite(value) || /^\d{16,}$/.test(text)) return text;
  return book.formats[Number(style)]?.(value) ?? { value, unit: '' };
}

const MERGE_OR_HIDDEN_ROW =
  /mergeCell\s[^>]*?ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)|[<:]row\s[^>]*?hidden=["'](?:1|true)/g;

/** Merges are listed after the rows that they change. Searching the text for them costs a fraction of parsing it. */
async function layoutOf(part: FileEntry): Promise<{ merges: Merge[]; hiddenRows: number }> {
  const merges: Merge[] = [];
  let hiddenRows = 0;
  let rest = '';
  for await (const piece of textOfPart(part)) {
    const text = rest + piece;
    const end = Math.max(text.lastIndexOf('<'), text.length - 1000, 0);
    rest = text.slice(end);
    for (const [, left, top, right = '', bottom] of text.slice(0, end).matchAll(MERGE_OR_HIDDEN_ROW)) {
      if (left) merges.push({ top: Number(top), left: columnOf(left), bottom: Number(bottom), right: columnOf(right) });
      else hiddenRows++;
    }
  }
  return { merges, hiddenRows };
}

export async function sheetSource(name: string, part: FileEntry, book: Workbook): Promise<Source> {
  async function* batches(onShare?: (share: number) => void): AsyncIterable<Row[]> {
    const rows: Row[] = [];
    const content = new CellText();
    let cells: Raw[] = [];
    let cell: Record<string, string> = {};
    let number = 0;
    let column = -1;
    let hasFormula = false;
    const handler: XmlHandler = {
      open(tag, attributes) {
        content.open(tag);
        if (tag === 'f') hasFormula = true;
        else if (tag === 'row') [number, column, cells] = [Number(attributes.r) || number + 1, -1, []];
        else if (tag === 'c') {
          [cell, hasFormula] = [attributes, false];
          column = attributes.r ? columnOf(attributes.r) : column + 1;
        }
      },
      text: (text) => content.text(text),
      close(tag) {
        content.close(tag);
        if (tag === 'row') rows.push(rowOf(number, cells));
        if (tag !== 'c') return;
        const value = cellOf(content.take(), cell, book);
        if (value !== '') {
          refuseWide(column + 1);
          cells[column] = value;
        } else if (hasFormula && cell.t !== 'str') {
          throw new Error(
            t(
              'The formula in row {number} of “{name}” was saved without its result. Open the file in a spreadsheet, save it, and attach it again.',
              { number, name },
            ),
          );
        }
      },
    };
    for await (const share of streamXml(part, handler)) {
      onShare?.(share);
      yield rows.splice(0);
    }
  }
  const { merges, hiddenRows: count } = await layoutOf(part);
  const notes = count > 0 ? [t('Rows that the sheet hides or filters out were read too: {count}.', { count })] : [];
  return { name, notes, batches: withMerges(batches, merges) };
}

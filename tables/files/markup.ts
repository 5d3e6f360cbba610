// Tables that are marked up as rows of cells: OpenDocument's, Excel 2003's XML, and HTML, which servers send as .xls.

import type { XmlHandler } from '@/lib/zipped-xml';
import { MAX_COLUMNS } from '@/schema/tables/files';
import { duration, rounded } from './excel-formats';
import { type Merge, withMerges } from './merges';
import { batchesOf, type Raw, refuseWide, type Source } from './source';
import { t } from './words';

const MAX_ROWS = 2 ** 20;
const MAX_CELLS = 20_000_000;
const CELL = /^(?:t[dh]|cell|table-cell)$/;
const ROW = /^(?:tr|row|table-row)$/;
const SILENT = /^(?:script|style|annotation|comment)$/;
const BREAKS = /^(?:p|br|div|li|line-break|s|tab)$/;

type Attributes = Record<string, string | undefined>;

interface Sheet {
  name: string;
  isHidden: boolean;
  rows: Raw[][];
  merges: Merge[];
  /** The last row that a cell from above covers, by column. Only OpenDocument writes the covered cells out. */
  covered: number[];
  y: number;
  x: number;
  repeats: number;
  cell?: { attributes: Attributes; text: string };
}

const count = (text: string | undefined): number => Math.max(1, Math.trunc(Number(text)) || 1);

function rawOf(text: string, { 'value-type': type, value, currency = '', ...more }: Attributes): Raw {
  if (type === 'percentage') return { value: rounded(Number(value) * 100), unit: '%' };
  if (value !== undefined && Number.isFinite(Number(value)))
    return /^0\d+$/.test(text) ? text : { value: rounded(Number(value)), unit: currency };
  const [, sign, hours, minutes, seconds] = /^(-?)PT(\d+)H(\d+)M([\d.]+)S$/.exec(more['time-value'] ?? '') ?? [];
  if (hours)
    return duration(((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) / (sign ? -86_400 : 86_400));
  if (more.type === 'Number' && text) return { value: rounded(Number(text)), unit: '' };
  return more['date-value'] ?? text;
}

/** Feed it a document, and take its `sources`. */
export class MarkupTables implements XmlHandler {
  private readonly sheets: Sheet[] = [];
  private readonly within: Sheet[] = [];
  private readonly hiddenStyles = new Set<string | undefined>();
  private named: Attributes = {};
  private silenced = 0;
  private cells = 0;

  open(written: string, prefixed: Attributes): void {
    const tag = written.toLowerCase();
    const attributes: Attributes = {};
    for (const [key, value] of Object.entries(prefixed)) attributes[key.replace(/.*:/, '').toLowerCase()] ??= value;
    const sheet = this.within.at(-1);
    if (tag === 'worksheet' || tag === 'style') this.named = attributes;
    if (tag === 'table-properties' && attributes.display === 'false') this.hiddenStyles.add(this.named.name);
    if (SILENT.test(tag)) this.silenced++;
    else if (tag === 'table') this.begin(attributes);
    else if (!sheet) return;
    else if (ROW.test(tag)) {
      if (attributes.index) sheet.y = count(attributes.index) - 1;
      [sheet.x, sheet.repeats] = [0, count(attributes['number-rows-repeated'])];
    } else if (tag === 'covered-table-cell') sheet.x += count(attributes['number-columns-repeated']);
    else if (CELL.test(tag)) sheet.cell = { attributes, text: '' };
    else if (sheet.cell && tag === 'data') Object.assign(sheet.cell.attributes, attributes);
    else if (sheet.cell && BREAKS.test(tag)) sheet.cell.text += ' ';
  }

  text(text: string): void {
    const cell = this.within.at(-1)?.cell;
    if (cell && this.silenced === 0) cell.text += text;
  }

  close(written: string): void {
    const tag = written.toLowerCase();
    const sheet = this.within.at(-1);
    if (SILENT.test(tag)) this.silenced--;
    else if (tag === 'table') this.within.pop();
    else if (sheet && CELL.test(tag)) this.endCell(sheet, tag === 'table-cell');
    else if (sheet && ROW.test(tag)) {
      const row = sheet.rows[sheet.y];
      if (row) this.spend(row.length * sheet.repeats, sheet.y + sheet.repeats);
      for (let copy = 1; row && copy < sheet.repeats; copy++) sheet.rows[sheet.y + copy] = row;
      sheet.y += sheet.repeats;
    }
  }

  sources(): Source[] {
    return this.sheets.map(({ name, isHidden, rows, merges }) => ({
      name,
      isHidden,
      batches: withMerges(
        batchesOf(Array.from(rows), (row = []) => [...row]),
        merges,
      ),
    }));
  }

  private begin({ name, 'style-name': style }: Attributes): void {
    const isHidden = style !== undefined && this.hiddenStyles.has(style);
    const title = name ?? this.named.name ?? String(this.sheets.length + 1);
    const sheet: Sheet = { name: title, isHidden, rows: [], merges: [], covered: [], y: 0, x: 0, repeats: 1 };
    this.sheets.push(sheet);
    this.within.push(sheet);
  }

  private endCell(sheet: Sheet, writesCovered: boolean): void {
    const { attributes = {}, text = '' } = sheet.cell ?? {};
    const { index, colspan, rowspan, mergeacross, mergedown } = attributes;
    const value = rawOf(text.replace(/\s+/g, ' ').trim(), attributes);
    sheet.cell = undefined;
    if (index) sheet.x = count(index) - 1;
    while ((sheet.covered[sheet.x] ?? -1) >= sheet.y) sheet.x++;
    const { x, y } = sheet;
    const across = mergeacross ? Number(mergeacross) + 1 : count(colspan ?? attributes['number-columns-spanned']);
    const down = mergedown ? Number(mergedown) + 1 : count(rowspan ?? attributes['number-rows-spanned']);
    if (across * down > 1) sheet.merges.push({ top: y + 1, left: x, bottom: y + down, right: x + across - 1 });
    sheet.x += writesCovered ? count(attributes['number-columns-repeated']) : across;
    for (let at = x; !writesCovered && at < Math.min(sheet.x, MAX_COLUMNS); at++) sheet.covered[at] = y + down - 1;
    if (value === '') return;
    const end = writesCovered ? sheet.x : x + 1;
    refuseWide(end);
    sheet.rows[y] ??= [];
    for (let at = x; at < end; at++) sheet.rows[y][at] = value;
  }

  private spend(cells: number, rows: number): void {
    this.cells += cells;
    if (this.cells > MAX_CELLS || rows > MAX_ROWS)
      throw new Error(t('The file has over 20 million cells, or a million rows. Save it as .xlsx or CSV.'));
  }
}

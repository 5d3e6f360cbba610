import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';

export async function zip(files: Record<string, string | Uint8Array>) {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const [path, text] of Object.entries(files)) await writer.add(path, new BlobReader(new Blob([text])));
  return Buffer.from(await (await writer.close()).arrayBuffer());
}

/** A cell is text, a number, `[number, format]` with a built-in format's id or a code, or `{ xml }`. */
export function workbook(sheets, { from1904 = false, hidden = '', merges = '' } = {}) {
  const strings = [];
  const formats = [0];
  const cell = (value) => {
    if (value === '') return '<c/>';
    if (typeof value === 'string') return `<c t="s"><v>${strings.push(value) - 1}</v></c>`;
    if (Array.isArray(value)) return `<c s="${formats.push(value[1]) - 1}"><v>${value[0]}</v></c>`;
    return value.xml ?? `<c><v>${value}</v></c>`;
  };
  const each = (items, xml) => items.map(xml).join('');
  const names = Object.keys(sheets);
  const parts = names.map((name, index) => [
    `xl/worksheets/${index}.xml`,
    `<worksheet><sheetData>${each(sheets[name], (row) => `<row>${each(row, cell)}</row>`)}</sheetData>${each(merges.match(/\S+/g) ?? [], (ref) => `<mergeCell ref="${ref}"/>`)}</worksheet>`,
  ]);
  const codes = each(formats, (code, index) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + index}" formatCode='${code}'/>` : '',
  );
  const styles = each(formats, (code, index) => `<xf numFmtId="${typeof code === 'string' ? 164 + index : code}"/>`);
  const list = each(
    names,
    (name, index) => `<sheet name="${name}" r:id="r${index}"${name === hidden ? ' state="hidden"' : ''}/>`,
  );
  const links = each(names, (_, index) => `<Relationship Id="r${index}" Target="worksheets/${index}.xml"/>`);
  const shared = each(
    ['styles', 'sharedStrings'],
    (part) => `<Relationship Type="x/${part}" Target="/xl/${part}.xml"/>`,
  );
  return zip({
    ...Object.fromEntries(parts),
    'xl/workbook.xml': `<workbook><workbookPr date1904="${from1904}"/><sheets>${list}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links}${shared}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${each(strings, (text) => `<si><t>${text}</t></si>`)}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${styles}</cellXfs></styleSheet>`,
  });
}

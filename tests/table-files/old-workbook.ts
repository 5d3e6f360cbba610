// The least that makes an Excel 97 file: BIFF8 records in a compound file of 512-byte sectors.

const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const record = (id: number, ...parts: Buffer[]) => Buffer.concat([words(id, Buffer.concat(parts).length), ...parts]);
const sized = (bytes: Buffer, size: number, fill = 0) =>
  Buffer.concat([bytes, Buffer.alloc(size - bytes.length, fill)]);
const [END, NONE, SECTORS] = [-2, -1, 8];

function entry(name: string, type: number, child: number, start: number, size: number) {
  const title = sized(Buffer.from(name, 'utf16le'), 64);
  const links = Buffer.concat([words(name.length * 2 + 2, 256 + type), longs(NONE, NONE, child)]);
  return Buffer.concat([title, sized(links, 52), longs(start, size, 0)]);
}

/** A cell is text, a number, or `[number, the id of a built-in format]`. */
export function oldWorkbook(rows) {
  const formats = [0];
  const cells = rows.flatMap((row, y) =>
    row.map((cell, x) => {
      if (typeof cell === 'string') return record(0x204, words(y, x, 0, cell.length), Buffer.from(`\0${cell}`));
      const [value, style] = Array.isArray(cell) ? [cell[0], formats.push(cell[1]) - 1] : [cell, 0];
      return record(0x203, words(y, x, style), Buffer.from(Float64Array.of(value).buffer));
    }),
  );
  const begin = (kind: number) => record(0x809, sized(words(0x600, kind), 16));
  const globals = (sheetAt: number) =>
    Buffer.concat([
      begin(5),
      ...formats.map((id) => record(0xe0, sized(words(0, id), 20))),
      record(0x85, longs(sheetAt), words(0, 1), Buffer.from('A')),
      record(0x0a),
    ]);
  const stream = Buffer.concat([globals(globals(0).length), begin(16), ...cells, record(0x0a)]);
  const header = Buffer.concat([
    sized(Buffer.from('d0cf11e0a1b11ae1', 'hex'), 24),
    sized(words(62, 3, 0xfffe, 9, 6), 20),
    longs(1, 1, 0, 4096, END, 0, END, 0, 0),
  ]);
  const chain = Array.from({ length: SECTORS }, (_, place) => (place < SECTORS - 1 ? place + 3 : END));
  const directory = [entry('Root Entry', 5, 1, END, 0), entry('Workbook', 2, NONE, 2, SECTORS * 512)];
  return Buffer.concat([
    sized(header, 512, 255),
    sized(longs(-3, END, ...chain), 512, 255),
    sized(Buffer.concat(directory), 512),
    sized(stream, SECTORS * 512),
  ]);
}

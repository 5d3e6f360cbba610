// Lays a band's pieces into columns, so that an empty cell stays empty and no value slips under another header.
import { type Line, overlapOf } from './pieces';

type Column = Pick<Line, 'start' | 'end'>;

export interface Table {
  columns: Column[];
  rows: string[][];
}

/** The share of the rows that may run across a gutter, as a title or a long name does. */
const CROSSING = 0.12;
const isValue = (text: string): boolean => /\d/.test(text) && !/\p{L}{4}/u.test(text);

function columnsOf(rows: Line[][]): Column[] {
  const full = rows.filter(({ length }) => length > 1);
  const most = Math.max(...full.map(({ length }) => length));
  const allowed = Math.floor(full.length * CROSSING);
  const columns: Column[] = [];
  // In a short table, a row with few cells may be a header that spans them.
  const edges = (allowed > 0 ? full : full.filter(({ length }) => length * 3 > most * 2))
    .flat()
    .flatMap(({ start, end }) => [[start, 1] as const, [end, -1] as const])
    .sort(([a], [b]) => a - b);
  let [open, start] = [0, 0];
  for (const [at, step] of edges) {
    open += step;
    if (step > 0 && open === allowed + 1) start = at;
    if (step < 0 && open === allowed) columns.push({ start, end: at });
  }
  for (const piece of full.flat())
    if (columns.every((column) => overlapOf(column, piece) <= 0)) columns.push({ start: piece.start, end: piece.end });
  return columns.sort((a, b) => a.start - b.start);
}

/** Cells that nearly touch come as one piece. It is parted at a space that falls between two columns. */
function parted(piece: Line, columns: Column[]): Line[] {
  const [first, second] = columns.filter((column) => overlapOf(column, piece) > piece.size / 2);
  if (!first || !second) return [piece];
  const width = (piece.end - piece.start) / piece.text.length;
  const distance = (index: number): number => Math.abs(piece.start + width * (index + 1) - second.start);
  const [space] = Array.from(piece.text.matchAll(/ /g), ({ index }) => index).sort((a, b) => distance(a) - distance(b));
  if (space === undefined || distance(space) > piece.size * 1.5) return [piece];
  const rest = { ...piece, text: piece.text.slice(space + 1), start: second.start };
  return [{ ...piece, text: piece.text.slice(0, space), end: first.end }, ...parted(rest, columns)];
}

function cellsOf(row: Line[], columns: Column[]): string[] {
  const cells = columns.map(() => '');
  for (const piece of row.flatMap((each) => (row.length * 2 > columns.length ? parted(each, columns) : each))) {
    const overlaps = columns.map((column) => overlapOf(column, piece));
    const covered = overlaps.findIndex((overlap) => overlap > piece.size);
    const place = covered >= 0 ? covered : overlaps.indexOf(Math.max(...overlaps));
    cells[place] = `${cells[place]} ${piece.text}`.trim();
  }
  return cells;
}

/** A header set left over numbers set right makes two columns of one. So does a currency's sign beside its amounts. */
function joinedColumns(rows: Line[][], columns: Column[]): Column[] {
  const grid = rows.map((row) => cellsOf(row, columns));
  const body = Math.max(
    1,
    grid.findIndex((cells) => cells.some(isValue)),
  );
  const has = (place: number, from: number, to?: number): boolean => grid.slice(from, to).some((cells) => cells[place]);
  const isHeadOnly = (place: number): boolean => !has(place, body);
  const isBodyOnly = (place: number): boolean => !has(place, 0, body);
  const isSigns = (place: number): boolean =>
    !isHeadOnly(place) && grid.slice(body).every((cells) => /^\p{Sc}?$/u.test(cells[place] ?? ''));
  const joined: Column[] = [];
  for (let place = 0; place < columns.length; place++) {
    const [column, next] = [columns[place] as Column, columns[place + 1]];
    const isOne =
      next &&
      (isSigns(place) || (isHeadOnly(place) && isBodyOnly(place + 1)) || (isBodyOnly(place) && isHeadOnly(place + 1)));
    joined.push(isOne ? { start: column.start, end: next.end } : column);
    if (isOne) place++;
  }
  return joined;
}

/** The further lines of a cell join the row that they stand closer to. */
function unwrapped(rows: Line[][], grid: string[][]): string[][] {
  const gap = (index: number): number =>
    (rows[index]?.[0]?.depth ?? Infinity) - (rows[index - 1]?.[0]?.depth ?? -Infinity);
  const body = grid.findIndex((cells) => cells.some(isValue));
  const joined: string[][] = [];
  let joinsNext = false;
  for (const [index, cells] of grid.entries()) {
    const filled = cells.filter(Boolean).length;
    const isPart = index < body || filled === 1 || (!cells.some(isValue) && (!cells[0] || filled * 2 <= cells.length));
    const tight = (rows[index]?.[0]?.size ?? 0) * 1.4;
    const joinsLast =
      joinsNext || (isPart && gap(index) <= tight && (index < body || gap(index) <= gap(index + 1) * 1.1));
    const last = joined.at(-1);
    if (last && joinsLast) for (const [place, text] of cells.entries()) last[place] = `${last[place]} ${text}`.trim();
    else joined.push([...cells]);
    joinsNext = isPart && index > body && !cells[0] && gap(index + 1) <= tight && gap(index + 1) * 1.1 < gap(index);
  }
  return joined;
}

/** Whether each of these columns lies under one of the earlier table's, and no two under the same. */
function continues(columns: Column[], { columns: earlier }: Table): boolean {
  const places = columns.map((column) => earlier.flatMap((each, place) => (overlapOf(each, column) > 0 ? place : [])));
  return (
    places.every(({ length }) => length === 1) &&
    new Set(places.flat()).size === columns.length &&
    columns.length * 2 > earlier.length
  );
}

/** Nothing if the band is too small to be one. A table that goes on from `earlier` gets its columns and its header. */
export function tableOf(pieces: Line[][], earlier?: Table): Table | undefined {
  const band = pieces.map((row) => (row.length > 1 ? row.flatMap((piece) => piece.parts ?? piece) : row));
  const own = columnsOf(band);
  const goesOn = earlier && [own, joinedColumns(band, own)].some((columns) => continues(columns, earlier));
  const columns = goesOn ? earlier.columns : joinedColumns(band, own);
  const full = band.filter(({ length }) => length > 1).length;
  if (columns.length < 2 || (full < (columns.length > 2 ? 2 : 3) && !(goesOn && columns.length > 2))) return undefined;
  const rows = unwrapped(
    band,
    band.map((row) => cellsOf(row, columns)),
  );
  const header = earlier?.rows[0];
  const lacksHeader = goesOn && header && rows[0]?.some(isValue) && rows[0].join() !== header.join();
  return { columns, rows: lacksHeader && !header.some(isValue) ? [header, ...rows] : rows };
}

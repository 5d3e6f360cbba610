// Lays an imported table beside the rows that another reader found.

export interface TheirCell {
  text: string;
  /** The numbers or days that it may stand for. */
  values: (string | number)[];
}

const squeezed = (text: string) => text.normalize('NFKC').replace(/\s+/g, '');
const isClose = (a: number, b: number) => Math.abs(a - b) <= Math.abs(b) * 1e-12;

function isSame(cell, { type }, { text, values }: TheirCell) {
  if (typeof cell === 'number') return values.some((value) => typeof value === 'number' && isClose(cell, value));
  if (type !== 'text') return values.includes(cell.slice(0, 10));
  return squeezed(cell) === squeezed(text) || values.some((value) => cell.includes(value));
}

/** Each of our numbers and dates is one of that row's, and each of its own is in ours. */
function fits(row, columns, theirs: TheirCell[]) {
  const ours = row.flatMap((cell, place) => (cell === null ? [] : [[cell, columns[place]]]));
  const isTheirs = ([cell, column]) => theirs.some((their) => isSame(cell, column, their));
  const typed = ours.filter(([, { type }]) => type !== 'text');
  const isKept = (their: TheirCell) => ours.some(([cell, column]) => isSame(cell, column, their));
  return ours.some(isTheirs) && typed.every(isTheirs) && theirs.filter(({ values }) => values.length > 0).every(isKept);
}

/** `wrong` are our rows that match none of theirs in order, and `left` their rows that we did not take. */
export function compared({ columns, rows }, sheet: TheirCell[][]) {
  const theirs = sheet.filter((row) => row.some(({ text }) => text));
  const wrong = [];
  let next = 0;
  for (const row of rows) {
    const place = theirs.slice(next, next + 60).findIndex((their) => fits(row, columns, their));
    if (place < 0) wrong.push(row);
    else next += place + 1;
  }
  return { wrong, left: theirs.length - rows.length };
}

// Tables as Markdown writes them.

const lineOf = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').trim().replaceAll('|', '\\|')).join(' | ')} |`;

/** The first row is the header. */
export function pipeTable([header = [], ...rows]: string[][]): string {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), header.length);
  const padded = Array.from({ length: width }, (_, place) => header[place] ?? '');
  return [lineOf(padded), `|${' --- |'.repeat(width)}`, ...rows.map(lineOf)].join('\n');
}

/** Each table of a text, with its header first. */
export function pipeTablesIn(text: string): string[][][] {
  const cellsOf = (line: string): string[] =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll('\\|', '|'));
  return Array.from(text.matchAll(/^(\|.*\|)\n\|(?: --- \|)+((?:\n\|.*\|)*)/gm), ([, header = '', rows = '']) =>
    [header, ...rows.split('\n').slice(1)].map(cellsOf),
  );
}

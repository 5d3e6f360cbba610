import type { Layout } from './header';
import { isValue, kindOf } from './kinds';
import { FillingDown } from './merges';
import { Profile } from './profile';
import type { Ask } from './questions';
import { filled, type Quoted, quoted, type Row, type Source, shown, textOf } from './source';
import { Totals } from './totals';
import { t } from './words';

const REASONS = {
  repeat: (row: Quoted): string => t('Row {number} ({cells}) repeats the header.', row),
  total: (row: Quoted): string => t('Row {number} ({cells}) is a total, which would be counted twice.', row),
  footer: (row: Quoted): string => t('Row {number} ({cells}) is a remark below the table.', row),
  ragged: (row: Quoted): string => t('Row {number} ({cells}) has more values than there are headers.', row),
};

/** So many rows are held back, because a footer or an unlabelled total shows only by being at the end. */
const TAIL_ROWS = 200;
const SENTENCE = /\S+\s+\S+\s+\S+\s+\S|\p{L}{3}[.!]$|[，。]/u;

/** The first pass: sorts rows into data and the rest, and profiles the data. */
export class Survey {
  readonly profiles: Profile[];
  /** Row numbers. */
  readonly setAside = new Set<number>();
  readonly filling: FillingDown;
  rowCount = 0;
  private readonly reasons = new Map<keyof typeof REASONS, { first: Row; count: number }>();
  private readonly totals: Totals;
  private readonly headerLines: string[][];
  private loneCells = false;
  private latest = 0;

  constructor(
    private readonly source: Source,
    private readonly layout: Layout,
    private readonly ask: Ask,
    /** Is told of the characters in each row. */
    private readonly spend: (characters: number) => void,
  ) {
    this.headerLines = layout.lines.map(({ cells }) => cells.map((cell) => textOf(cell).toLowerCase()));
    this.profiles = layout.header.map(() => new Profile());
    this.totals = new Totals(this.profiles);
    this.filling = new FillingDown(layout, this.profiles, ask);
  }

  async run(onShare: (share: number) => void): Promise<void> {
    let tail: Row[] = [];
    for await (const batch of this.source.batches(onShare)) {
      const rows = tail.concat(batch.filter((row) => row.cells.length > 0 && row.number >= this.layout.start));
      tail = rows.splice(-TAIL_ROWS);
      for (const row of rows) this.sort(row, false);
    }
    const lastValues = tail.findLastIndex(({ cells }) => cells.some(isValue));
    const words = tail.splice((lastValues < 0 ? tail.findLastIndex((row) => filled(row).length > 1) : lastValues) + 1);
    // Up to a gap, rows of words that are as full as any are data.
    const width = this.layout.header.length;
    const gap = words.findIndex(
      (row, index) => row.number > ((words[index - 1] ?? tail.at(-1))?.number ?? row.number) + 1,
    );
    const full = words
      .slice(0, gap < 0 ? undefined : gap)
      .findLastIndex((row) => filled(row).length > Math.max(1, width / 2));
    tail.push(...words.splice(0, full + 1));
    for (const row of tail) this.sort(row, row === tail.at(-1));
    const footer = this.footerOf(words);
    for (const row of words) {
      if (footer.includes(row)) this.leaveOut(row, 'footer');
      else this.sort(row, false);
    }
  }

  notes(): string[] {
    const setAside = [...this.reasons].map(([reason, { first, count }]) => {
      const outcome =
        count > 1 ? t('It was set aside, with {more} more like it.', { more: count - 1 }) : t('It was set aside.');
      return `${REASONS[reason](quoted(first))} ${outcome}`;
    });
    return [...setAside, ...this.filling.notes];
  }

  private sort(written: Row, last: boolean): void {
    const row = this.filling.filled(written);
    const reason = this.reasonAgainst(row, last);
    if (reason) {
      if (reason === 'total') this.totals.noteSums(row);
      this.leaveOut(row, reason);
      return;
    }
    const { cells, number } = row;
    while (this.profiles.length < cells.length) this.profiles.push(new Profile());
    let characters = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] ?? '';
      if (typeof cell === 'string') characters += cell.length;
      this.profiles[index]?.add(cell, number);
    }
    this.spend(characters);
    this.loneCells ||= cells.length === 1;
    this.latest = number;
    this.rowCount++;
  }

  private reasonAgainst(row: Row, last: boolean): keyof typeof REASONS | undefined {
    const { header } = this.layout;
    const { cells, number } = row;
    const repeats = (line: string[]): boolean =>
      cells.length === line.length && cells.every((cell, index) => textOf(cell).toLowerCase() === line[index]);
    if (header.length > 1 && this.headerLines.some(repeats)) return 'repeat';
    if (this.source.separated && header.length > 0 && cells.length > this.layout.width) {
      const text = t(
        'Row {number} ({cells}) has {values} values under {headers} headers. If a value holds the separator, those after it have shifted: put it in quotes and attach the file again. Otherwise, what should happen to such rows?',
        { number, cells: shown(...cells), values: cells.length, headers: header.length },
      );
      const answer = this.ask('ragged', text, [
        ['keep', t('Keep them, with the extra values in added columns')],
        ['leave', t('Leave them out')],
      ]);
      if (answer === 'leave') return 'ragged';
    }
    const verdict = this.totals.judge(row, this.rowCount, last);
    if (verdict !== 'unsure') return verdict === 'total' ? 'total' : undefined;
    const text = t(
      'Row {number} ({cells}) may be a total or an average of other rows, which would make sums too high. Is it?',
      quoted(row),
    );
    const answer = this.ask('totals', text, [
      ['leave', t('Yes, set it and rows like it aside')],
      ['keep', t('No, it is a row like the others')],
    ]);
    return answer === 'leave' ? 'total' : undefined;
  }

  /** Of the rows without a value at the table's end, those that are remarks below it. */
  private footerOf(rows: Row[]): Row[] {
    if (this.source.header || this.rowCount === 0 || this.profiles.length < 2) return [];
    const isMisplaced = ({ cells }: Row): boolean =>
      cells.some(
        (cell, index) => kindOf(cell) === 'word' && !this.profiles[index]?.words && this.profiles[index]?.filled,
      ) || /^#|^```|: /.test(textOf(cells.at(-1) ?? ''));
    const gap = rows.findIndex((row, index) => row.number > (rows[index - 1]?.number ?? this.latest) + 1);
    if (rows.slice(0, gap < 0 ? undefined : gap).some(isMisplaced)) return rows;
    const apart = gap < 0 ? [] : rows.slice(gap);
    const isSparse = (row: Row): boolean => filled(row).length <= Math.max(1, this.profiles.length / 2);
    if (apart.length > 0 && apart.every(isSparse) && (!this.loneCells || apart.some(isMisplaced))) return apart;

    const doubtful = apart.length > 0 ? apart : rows;
    const [first] = doubtful;
    if (!first || !doubtful.some(({ cells }) => cells.some((cell) => SENTENCE.test(textOf(cell))))) return [];
    const text = t('From row {number} ({cells}) on, there is only text. What are those rows?', quoted(first));
    const answer = this.ask('footer', text, [
      ['leave', t('Remarks: set them aside')],
      ['keep', t('Rows like the others')],
    ]);
    return answer === 'leave' ? doubtful : [];
  }

  private leaveOut(row: Row, reason: keyof typeof REASONS): void {
    this.setAside.add(row.number);
    const { first, count } = this.reasons.get(reason) ?? { first: row, count: 0 };
    this.reasons.set(reason, { first, count: count + 1 });
  }
}

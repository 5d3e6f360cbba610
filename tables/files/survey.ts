import { kindOf, type Layout } from './header';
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
const TAIL_ROWS = 8;

/** The first pass: sorts rows into data and the rest, and profiles the data. */
export class Survey {
  readonly profiles: Profile[];
  /** Row numbers. */
  readonly setAside = new Set<number>();
  rowCount = 0;
  private readonly reasons = new Map<keyof typeof REASONS, { first: Row; count: number }>();
  private readonly totals: Totals;
  private readonly header: string[];
  private loneCells = false;
  private latest = 0;

  constructor(
    private readonly source: Source,
    private readonly layout: Layout,
    private readonly ask: Ask,
  ) {
    this.header = layout.header.map((label) => label.toLowerCase());
    this.profiles = layout.header.map(() => new Profile());
    this.totals = new Totals(this.profiles);
  }

  async run(onShare: (share: number) => void): Promise<void> {
    let tail: Row[] = [];
    for await (const batch of this.source.batches(onShare)) {
      const rows = tail.concat(batch.filter((row) => row.cells.length > 0 && row.number >= this.layout.start));
      tail = rows.splice(-TAIL_ROWS);
      for (const row of rows) this.sort(row, false);
    }
    const remarks = tail.splice(tail.findLastIndex((row) => !isRemark(row)) + 1);
    for (const row of tail) this.sort(row, row === tail.at(-1));
    const footer = remarks[0] !== undefined && this.startsFooter(remarks[0]);
    for (const row of remarks) {
      if (footer) this.leaveOut(row, 'footer');
      else this.sort(row, false);
    }
  }

  notes(): string[] {
    return [...this.reasons].map(([reason, { first, count }]) => {
      const outcome =
        count > 1 ? t('It was set aside, with {more} more like it.', { more: count - 1 }) : t('It was set aside.');
      return `${REASONS[reason](quoted(first))} ${outcome}`;
    });
  }

  private sort(row: Row, last: boolean): void {
    const reason = this.reasonAgainst(row, last);
    if (reason) {
      this.leaveOut(row, reason);
      return;
    }
    const { cells, number } = row;
    while (this.profiles.length < cells.length) this.profiles.push(new Profile());
    for (let index = 0; index < cells.length; index++) this.profiles[index]?.add(cells[index] ?? '', number);
    this.loneCells ||= cells.length === 1;
    this.latest = number;
    this.rowCount++;
  }

  private reasonAgainst(row: Row, last: boolean): keyof typeof REASONS | undefined {
    const { header } = this;
    const { cells, number } = row;
    const fits = cells.length === header.length && header.length > 1;
    if (fits && cells.every((cell, index) => textOf(cell).toLowerCase() === header[index])) return 'repeat';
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

  /** A lone text is a remark only if no row of data is one, and it stands apart or cannot belong to its column. */
  private startsFooter(row: Row): boolean {
    if (this.source.header || this.loneCells || this.rowCount === 0) return false;
    const column = this.profiles[row.cells.length - 1];
    return row.number > this.latest + 1 || column?.words === 0 || /^#|^```|: /.test(textOf(row.cells.at(-1) ?? ''));
  }

  private leaveOut(row: Row, reason: keyof typeof REASONS): void {
    this.setAside.add(row.number);
    const { first, count } = this.reasons.get(reason) ?? { first: row, count: 0 };
    this.reasons.set(reason, { first, count: count + 1 });
  }
}

function isRemark(row: Row): boolean {
  const [cell, second] = filled(row);
  return second === undefined && kindOf(cell) === 'word';
}

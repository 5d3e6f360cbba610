// Ranks rows in one pass and in bounded memory, so that a table of any size needs no index.

import { fold } from '@/lib/fold';
import type { Row, TableInfo } from '@/schema/tables/tables';
import { literally, NO_WORD_START } from '@/tools/reading/rank';

const MOST_WORDS = 12;
const IN_WORD = '[\\d\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]';
export interface Hit {
  table: TableInfo;
  row: Row;
  score: number;
}

interface Word {
  text: string;
  prefix: RegExp;
  whole: RegExp;
  /** How many rows have it. */
  rows: number;
}

/** A number as a cell holds it: 1,280.50 is 1280.5. */
const asStored = (word: string): string => (/^\d[\d,]*\.\d+$/.test(word) ? word.replace(/,|\.?0+$/g, '') : word);

function wordsOf(query: string): Word[] {
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(query)];
  const texts = segments
    .map(({ segment }) => asStored(segment))
    .filter((segment) => /[\p{L}\p{N}\p{So}]/u.test(segment));
  return [...new Set(texts.length > 0 || !query ? texts : [query])].slice(0, MOST_WORDS).map((text) => {
    const literal = literally(text);
    if (NO_WORD_START.test(text))
      return { text, prefix: new RegExp(literal, 'u'), whole: new RegExp(literal, 'u'), rows: 0 };
    // A number may be the end of a code, as in INV1042.
    const start = `${literal}(?<!${/^\d/.test(text) ? '\\d' : IN_WORD}${literal})`;
    return { text, prefix: new RegExp(start, 'u'), whole: new RegExp(`${start}(?!${IN_WORD})`, 'u'), rows: 0 };
  });
}

export class RowSearch {
  private readonly phrase: string;
  private readonly words: Word[];
  /** Rows by which of the words they have, as a bit mask. A word's weight is known only once every row is seen. */
  private readonly groups = new Map<number, { count: number; best: Hit[] }>();
  private seen = 0;

  constructor(
    query: string,
    private readonly limit: number,
  ) {
    this.phrase = fold(query)
      .replace(/\s+/g, ' ')
      .replace(/^["“«*]|["”»*]$/g, '');
    this.words = wordsOf(this.phrase);
  }

  add(table: TableInfo, row: Row): void {
    this.seen++;
    let cells = '\n';
    for (let place = 1; place < row.length; place++) cells += `${row[place] ?? ''}\n`;
    const text = fold(cells);
    let mask = 0;
    let score = 0;
    for (const [place, word] of this.words.entries()) {
      if (!text.includes(word.text) || !word.prefix.test(text)) continue;
      mask |= 1 << place;
      word.rows++;
      if (word.whole.test(text)) score++;
    }
    if (mask === 0 && this.words.length > 0) return;

    const group = this.groups.get(mask) ?? { count: 0, best: [] };
    this.groups.set(mask, group);
    group.count++;
    score += this.closeness(text);
    if (score <= (group.best[this.limit - 1]?.score ?? -1)) return;
    group.best = [...group.best, { table, row, score }].sort((a, b) => b.score - a.score).slice(0, this.limit);
  }

  /** The rows that have every word. If none has, those that have some, with the rarest words first. */
  finish(): { hits: Hit[]; total: number; complete: boolean } {
    const full = this.groups.get(2 ** this.words.length - 1);
    if (full) return { hits: full.best, total: full.count, complete: true };
    const weightOf = (mask: number): number =>
      this.words.reduce((sum, { rows }, place) => sum + (mask & (1 << place) ? Math.log(1 + this.seen / rows) : 0), 0);
    const hits = [...this.groups]
      .flatMap(([mask, { best }]) => best.map((hit) => ({ hit, weight: weightOf(mask) })))
      .sort((a, b) => b.weight - a.weight || b.hit.score - a.hit.score);
    const total = [...this.groups.values()].reduce((sum, { count }) => sum + count, 0);
    return { hits: hits.slice(0, this.limit).map(({ hit }) => hit), total, complete: false };
  }

  /** "MacBook Pro" is closer to the cell "MacBook Pro 16" than to "Sleeve for MacBook Pro", and closest to itself. */
  private closeness(text: string): number {
    if (this.words.length === 0) return 0;
    if (text.includes(`\n${this.phrase}\n`)) return 4;
    const starting = text.indexOf(`\n${this.phrase}`);
    const at = starting >= 0 ? starting + 1 : text.indexOf(this.phrase);
    if (at < 0) return 1 / text.length;
    const cellLength = text.indexOf('\n', at) - text.lastIndexOf('\n', at);
    return 1 + (starting >= 0 ? 0.5 : 0) + this.phrase.length / cellLength;
  }
}

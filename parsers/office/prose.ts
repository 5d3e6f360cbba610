// Writes marked-up text as Markdown. Each format says which of its tags are headings, lists and tables.
import { pipeTable } from '@/lib/pipe-table';
import type { XmlHandler } from '@/lib/zipped-xml';

export type Attributes = Record<string, string>;

/** A `block` is a paragraph, and its `prefix` makes it a heading or an item. `words` are written in the tag's place. */
export type Role =
  | { is: 'block'; prefix?: string }
  | { is: 'list'; ordered?: boolean }
  | { is: 'cell'; across?: number; down?: number }
  | { is: 'words'; text: string; after?: string }
  | { is: 'item' | 'table' | 'row' | 'silent' };

const MOST_SPANNED = 100;

interface Grid {
  rows: string[][];
  y: number;
  /** The blocks of the cell that is open. */
  blocks: string[];
}

export class Prose implements XmlHandler {
  private readonly blocks: string[] = [];
  private readonly roles: (Role | undefined)[] = [];
  private readonly lists: { ordered?: boolean; count: number }[] = [];
  private readonly grids: Grid[] = [];
  private line = '';
  private silenced = 0;
  /** Goes before the next paragraph. */
  prefix = '';

  constructor(private readonly roleOf: (tag: string, attributes: Attributes, prose: Prose) => Role | undefined) {}

  get markdown(): string {
    this.flush();
    const isItem = (block = ''): boolean => /^ *(?:-|\d+\.) /.test(block);
    return this.blocks
      .map((block, index) => (isItem(block) && isItem(this.blocks[index - 1]) ? '\n' : '\n\n') + block)
      .join('')
      .trim();
  }

  open(tag: string, attributes: Attributes): void {
    const role = this.silenced > 0 ? undefined : this.roleOf(tag, attributes, this);
    this.roles.push(role);
    if (!role) return;
    if (role.is === 'words') this.line += role.text;
    else if (role.is === 'silent') this.silenced++;
    else this.flush();
    const [list, grid] = [this.lists.at(-1), this.grids.at(-1)];
    if (role.is === 'block' && role.prefix) this.prefix = role.prefix;
    if (role.is === 'list') this.lists.push({ ordered: role.ordered, count: 0 });
    if (role.is === 'item' && list)
      this.prefix = `${'  '.repeat(this.lists.length - 1)}${list.ordered ? `${++list.count}.` : '-'} `;
    if (role.is === 'table') this.grids.push({ rows: [], y: -1, blocks: [] });
    if (role.is === 'row' && grid) grid.y++;
  }

  text(text: string): void {
    if (this.silenced === 0) this.line += text.replace(/\s+/g, ' ');
  }

  close(): void {
    const role = this.roles.pop();
    if (!role) return;
    if (role.is === 'words') this.line += role.after ?? '';
    else if (role.is === 'silent') this.silenced--;
    else this.flush();
    if (role.is === 'block' || role.is === 'item') this.prefix = '';
    if (role.is === 'list') this.lists.pop();
    if (role.is === 'cell') this.endCell(role.across ?? 1, role.down ?? 1);
    if (role.is !== 'table') return;
    const rows = (this.grids.pop()?.rows ?? [])
      .map((row) => Array.from(row, (cell) => cell ?? ''))
      .filter((row) => row.some(Boolean));
    if (rows.length > 0)
      this.add(this.grids.length > 0 ? rows.map((row) => row.join(', ')).join('; ') : pipeTable(rows));
  }

  add(block: string): void {
    (this.grids.at(-1)?.blocks ?? this.blocks).push(block);
  }

  /** What a cell spans stays empty, so that the cells after it keep their columns. */
  private endCell(across: number, down: number): void {
    const grid = this.grids.at(-1);
    if (!grid || grid.y < 0) return;
    const { rows, y } = grid;
    let x = 0;
    while (rows[y]?.[x] !== undefined) x++;
    for (let dy = 0; dy < Math.min(down, MOST_SPANNED); dy++) {
      const row = rows[y + dy] ?? [];
      rows[y + dy] = row;
      for (let dx = 0; dx < Math.min(across, MOST_SPANNED); dx++)
        row[x + dx] = dx + dy === 0 ? grid.blocks.splice(0).join(' ') : '';
    }
  }

  private flush(): void {
    const text = this.line
      .replace(/ *\n */g, '\n')
      .replace(/ +/g, ' ')
      .trim();
    this.line = '';
    if (!text) return;
    this.add((this.grids.length > 0 ? '' : this.prefix) + text);
    this.prefix = '';
  }
}

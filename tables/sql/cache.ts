// The user's tables as SQLite holds them. Every table is there, but stays empty until a query reads it.
import type { Database } from '@sqlite.org/sqlite-wasm';
import type { TableReader } from '@/schema/tables/jobs';
import { idPlace, quoted } from '@/schema/tables/names';
import type { Column, Row, TableInfo } from '@/schema/tables/tables';
import { COPY, type Sqlite } from './sqlite';

const SQL_TYPES: Record<Column['type'], string> = {
  text: 'TEXT',
  integer: 'INTEGER',
  number: 'REAL',
  date: 'TEXT',
  datetime: 'TEXT',
};
/** Above this, tables that the present query does not read make room for those that it does. */
const CROWDED_BYTES = 256 * 2 ** 20;

export class TableCache {
  private readonly held = new Map<string, { table: TableInfo; filled: boolean }>();

  constructor(
    private readonly sqlite: Sqlite,
    private readonly db: Database,
    private readonly reader: TableReader,
  ) {}

  /** Drops what is stale, and returns the tables as they are now. */
  async refresh(): Promise<TableInfo[]> {
    const tables = await this.reader.allTables();
    for (const { table } of this.held.values()) {
      if (!tables.some(({ id, revision }) => id === table.id && revision === table.revision)) this.drop(table);
    }
    for (const table of tables) if (!this.held.has(table.id)) this.create(table);
    return tables;
  }

  async fill(tables: TableInfo[]): Promise<void> {
    for (const table of tables) {
      if (this.held.get(table.id)?.filled) continue;
      this.makeRoom(tables);
      this.db.exec('BEGIN');
      try {
        await this.insertAll(table);
        this.db.exec('COMMIT');
        this.held.set(table.id, { table, filled: true });
      } finally {
        // Running out of memory rolls back by itself.
        if (!this.sqlite.capi.sqlite3_get_autocommit(this.db)) this.db.exec('ROLLBACK');
      }
    }
  }

  private create(table: TableInfo): void {
    const own = table.columns.map(({ name, type }) => `${quoted(name)} ${SQL_TYPES[type]}`);
    const columns = idPlace(table.columns) > 0 ? own : ['id INTEGER PRIMARY KEY', ...own];
    this.db.exec(`CREATE TABLE ${quoted(table.name)} (${columns.join(', ')})`);
    this.held.set(table.id, { table, filled: false });
  }

  private drop({ id, name }: TableInfo): void {
    this.db.exec(`DROP TABLE ${quoted(name)}`);
    this.held.delete(id);
  }

  private makeRoom(needed: TableInfo[]): void {
    const [pages = 0, bytes = 0] = ['page_count', 'page_size'].map((name) =>
      Number(this.db.selectValue(`PRAGMA ${name}`)),
    );
    if (pages * bytes < CROWDED_BYTES) return;
    for (const { table, filled } of [...this.held.values()]) {
      if (!filled || needed.some(({ id }) => id === table.id)) continue;
      this.drop(table);
      this.create(table);
    }
  }

  private async insertAll(table: TableInfo): Promise<void> {
    const { c, capi, scratch, write } = this.sqlite;
    const names = ['_rowid_', ...table.columns.map(({ name }) => quoted(name))];
    const insert = this.db.prepare(`INSERT INTO ${quoted(table.name)} (${names}) VALUES (${names.map(() => '?')})`);
    const statement = insert.pointer as number;
    function bindText(place: number, text: string): number {
      const bytes = write(text);
      return c.sqlite3_bind_text(statement, place, scratch(0), bytes, COPY);
    }

    const insertRow = (row: Row): void => {
      for (let place = 1; place <= names.length; place++) {
        const cell = row[place - 1];
        if (typeof cell === 'number') c.sqlite3_bind_double(statement, place, cell);
        else if (typeof cell !== 'string') c.sqlite3_bind_null(statement, place);
        else if (bindText(place, cell)) this.db.checkRc(capi.sqlite3_errcode(this.db));
      }
      c.sqlite3_step(statement);
      const code = c.sqlite3_reset(statement);
      if (code) this.db.checkRc(code);
    };

    try {
      await this.reader.eachChunk(table, ({ rows }) => rows.forEach(insertRow));
    } finally {
      insert.finalize();
    }
  }
}

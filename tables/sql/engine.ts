// Read-only SQL over the user's tables. Nothing else is ever put in this database, so nothing else can be seen.
import initSqlite, { type Database, type PreparedStatement, type SqlValue } from '@sqlite.org/sqlite-wasm';
import { MAX_RESULT_CHARACTERS, MAX_RESULT_ROWS, type TableReader } from '@/schema/tables/jobs';
import type { Cell, QueryResult, TableInfo } from '@/schema/tables/tables';
import { TableCache } from './cache';
import { withDecimalArithmetic } from './decimal-query';
import { useDecimalArithmetic, withoutNoise } from './decimals';
import { explained, READ_ONLY } from './failures';
import { withValuesChecked } from './guessed-values';
import { useUnicodeCase } from './letter-case';
import { type Sqlite, withDirectAccess } from './sqlite';

const MEMORY_BYTES = 2 ** 30;
const SCHEMA_PRAGMAS = /^table_(?:x?info|list)$/i;
const NO_STATEMENT = /^(?:[\s;]|--[^\n]*(?:\n|$)|\/\*(?:(?!\*\/).)*\*\/)*$/s;

function cellOf(value: SqlValue, isStored = false): Cell {
  if (value === null || typeof value === 'string') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return isStored ? value : withoutNoise(value);
  return value instanceof Uint8Array ? `(${value.length} bytes)` : String(value);
}

/** A query takes three steps, in this order: `plan`, `load`, `run`. Each throws a `ToolError` for the model. */
export class Engine {
  private readonly db: Database;
  private readonly cache: TableCache;
  private guarded = false;
  private query = { sql: '', tables: [] as TableInfo[], reads: [] as TableInfo[] };

  static async open(reader: TableReader): Promise<Engine> {
    return new Engine(withDirectAccess(await initSqlite()), reader);
  }

  private constructor(
    private readonly sqlite: Sqlite,
    reader: TableReader,
  ) {
    const { capi } = sqlite;
    this.db = new sqlite.oo1.DB(':memory:');
    this.cache = new TableCache(sqlite, this.db, reader);
    const db = this.db.pointer as number;
    this.db.exec(`PRAGMA hard_heap_limit = ${MEMORY_BYTES}; PRAGMA temp_store = MEMORY`);
    // Some of them read raw pages, and so would show a table that the query does not name.
    capi.sqlite3_drop_modules(db, 0);
    useDecimalArithmetic(sqlite, db);
    useUnicodeCase(sqlite, db);

    const reading: number[] = [capi.SQLITE_SELECT, capi.SQLITE_READ, capi.SQLITE_FUNCTION, capi.SQLITE_RECURSIVE];
    const authorize = (_data: unknown, action: number, name: string | 0): 0 | 1 => {
      const reads = reading.includes(action) || (action === capi.SQLITE_PRAGMA && SCHEMA_PRAGMAS.test(name || ''));
      return reads || !this.guarded ? capi.SQLITE_OK : capi.SQLITE_DENY;
    };
    capi.sqlite3_set_authorizer(db, authorize, 0);
  }

  /** Checks the query and returns the tables that it reads, without touching a row. */
  async plan(sql: string): Promise<TableInfo[]> {
    const tables = await this.cache.refresh();
    this.query = { sql, tables, reads: [] };
    this.withStatement(sql, () => {});
    // From the compiled program, since the authorizer is not told of a table that is only joined by USING.
    const opened = new Set<SqlValue>();
    this.withStatement(`EXPLAIN ${sql}`, (program) => {
      while (program.step()) if (program.get(1) === 'OpenRead') opened.add(program.get(3));
    });
    const roots = new Map(this.db.selectArrays('SELECT name, rootpage FROM sqlite_schema') as [string, number][]);
    this.query.reads = tables.filter(({ name }) => opened.has(roots.get(name) ?? 0));
    return this.query.reads;
  }

  async load(): Promise<void> {
    const { sql, tables, reads } = this.query;
    await this.cache.fill(reads).catch((error) => {
      throw explained(error, tables, sql);
    });
  }

  run(): QueryResult {
    const { sql, note } = withValuesChecked(this.db, this.query.sql, this.query.reads);
    return { ...this.resultOf(this.decimalQuery(sql)), ...(note && { note }) };
  }

  private resultOf(rewritten: string): QueryResult {
    // A computed column is named after its text, which must be the model's own.
    const columns = this.withStatement(this.query.sql, (statement) => statement.getColumnNames());
    return this.withStatement(rewritten, (statement) => {
      const { c, capi } = this.sqlite;
      const stored = columns.map((_, place) => Boolean(capi.sqlite3_column_origin_name(statement, place)));
      const rows: Cell[][] = [];
      let characters = 0;
      while (statement.step()) {
        const row = statement.get([]).map((value, place) => cellOf(value, stored[place]));
        for (const cell of row) characters += typeof cell === 'string' ? cell.length + 3 : 8;
        if (characters <= MAX_RESULT_CHARACTERS && rows.length < MAX_RESULT_ROWS) {
          rows.push(row);
          continue;
        }
        const pointer = statement.pointer as number;
        let total = rows.length + 1;
        while (c.sqlite3_step(pointer) === capi.SQLITE_ROW) total++;
        this.db.checkRc(c.sqlite3_reset(pointer));
        return { columns, rows, total };
      }
      return { columns, rows, total: rows.length };
    });
  }

  private decimalQuery(sql: string): string {
    const rewritten = withDecimalArithmetic(sql);
    try {
      return this.withStatement(rewritten, () => rewritten);
    } catch {
      // Such as a window's `ROWS 1 + 1 PRECEDING`, where SQLite takes no function.
      return sql;
    }
  }

  private withStatement<Result>(sql: string, use: (statement: PreparedStatement) => Result): Result {
    const { capi } = this.sqlite;
    let statement: PreparedStatement | undefined;
    this.guarded = true;
    try {
      if (NO_STATEMENT.test(sql)) throw READ_ONLY;
      statement = this.db.prepare(sql);
      const rest = sql.slice(capi.sqlite3_sql(statement).length);
      if (!NO_STATEMENT.test(rest) || !capi.sqlite3_stmt_readonly(statement) || statement.columnCount === 0)
        throw READ_ONLY;
      return use(statement);
    } catch (error) {
      throw explained(error, this.query.tables, sql);
    } finally {
      statement?.finalize();
      this.guarded = false;
    }
  }
}

import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { MAX_RESULT_ROWS } from '@/schema/tables/jobs';
import { allTables, rowsWith } from '@/storage/tables/queries';
import { deleteRow, deleteTable, renameTable } from '@/storage/tables/rows';
import { withoutNoise } from '@/tables/sql/decimals';
import { INVOICES, JANUARY, PRODUCTS } from './samples';
import { attach, openSql } from './support';

let sql;
const counting = (count: number) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
const failure = (text: string) =>
  sql.query(text).then(
    () => 'ran',
    (error) => error.failure ?? error,
  );

beforeAll(async () => {
  await attach('products.csv', PRODUCTS);
  await attach('invoices.csv', INVOICES);
  await attach('Order.csv', 'customer,group\nCafé Lumière,a\nЮжный Порт,b\n');
  sql = await openSql();
});

describe('money', () => {
  test('a product compares equal to its written total, wherever it stands in the query', async () => {
    const cents = fc.sample(fc.tuple(fc.integer({ min: 1, max: 9_999_999 }), fc.integer({ min: 1, max: 999 })), {
      seed: 3,
      numRuns: 200,
    });
    const values = cents.map(([price, count]) => `(${price / 100}, ${count}, ${(price * count) / 100})`);
    const over = (query: string) => sql.rows(`WITH t(price, qty, total) AS (VALUES ${values}) ${query}`);
    expect(cents.some(([price, count]) => (price / 100) * count !== (price * count) / 100)).toBe(true);
    for (const wrong of [
      'price*qty <> total',
      'total - t.price * "qty" != 0',
      'NOT total BETWEEN price * qty AND (price) * qty',
      "CASE WHEN qty > 0 THEN price ELSE 0 END * qty /* isn't */ NOT IN (total)",
      'CAST(total * 100 AS INTEGER) <> round(total * 100)',
      'total <> (SELECT amount FROM (SELECT -price * -qty amount))',
    ])
      expect(await over(`SELECT count(*) FROM t WHERE ${wrong}`), wrong).toEqual([[0]]);
  });

  test('arithmetic keeps its names, its whole numbers and its texts', async () => {
    const query = `SELECT 7/2, 9007199254740993 - 2 = 9007199254740991, '1+1' || 2, count(*) * 2 AS n, NULL + 1,
      sum(1) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) + 1 AS w, 1.0/3*3 FROM products ORDER BY -1 * 2`;
    const { columns, rows } = await sql.query(query);
    expect([columns[0], columns[3], rows]).toEqual(['7/2', 'n', [[3, 1, '1+12', 16, null, 2, 1]]]);
  });

  test('text is never added up as if it were a number', async () => {
    expect(await failure("SELECT sum(column1) FROM (VALUES ('$1,200.00'), ('1,234.50 €'))")).toMatchObject({
      message: expect.stringContaining('text cannot be added up'),
    });
  });

  test.each([
    [`SELECT group_concat(id), sum(total) ${JANUARY}`, ['INV-1042,INV-1048', 1920.5]],
    [
      'SELECT 0.1 + 0.2, 1280.50 - 1280.40, 0.1 + 0.2 - 0.3, 19.99 * 3, 98765432.10 - 98765432.01',
      [0.3, 0.1, 0, 59.97, 0.09],
    ],
    [
      'SELECT sum(column1), sum(column1) = 0, total(column1), avg(column1) FROM (VALUES (1000000.1), (0.2), (-1000000.3))',
      [0, 1, 0, 0],
    ],
    [
      "SELECT sum(column1) = 0.3, sum(column1) || '', avg(column1) FROM (VALUES (0.1), (NULL), (0.2))",
      [1, '0.3', 0.15],
    ],
    [
      'SELECT round(2.675, 2), round(-1.005, 2), round(2.5), round(1250, -2), round(NULL), round(2.6749, 2)',
      [2.68, -1.01, 3, 1300, null, 2.67],
    ],
    [
      'SELECT sum(stock), typeof(sum(stock)), sum(NULL), total(NULL), avg(NULL) FROM products',
      [1907, 'integer', null, 0, null],
    ],
    ['SELECT sum(column1 - column2) FROM (VALUES (9000.10, 9000), (5.10, 5), (70000.35, 70000.15))', [0.4]],
    ['SELECT round(1000.005 - 1000, 2), 5000000000.10 - 5000000000, 8 / 1048576.0', [0.01, 0.1, 0.00000762939453125]],
    ['SELECT sum(DISTINCT column1) FILTER (WHERE column1 < 9) FROM (VALUES (1.1), (1.1), (2.2), (9))', [3.3]],
    [
      'SELECT 1e-9 / 3, 1.0 / 3, 3 / 1024.0, 9007199254740993, sum(1e-20)',
      [3.33333333333333e-10, 0.333333333333333, 0.0029296875, '9007199254740993', 1e-20],
    ],
    [
      `${counting(1000)} SELECT sum(0.01), sum((a.i * 1000 - 1000 + b.i) / 100.0) FROM n a, n b`,
      [10_000, 5_000_005_000],
    ],
  ])('%s', async (text, row) => expect(await sql.rows(text)).toEqual([row]));

  test('a moving sum takes rows out as exactly as it put them in', async () => {
    const moving = 'SELECT sum(column1) OVER (ROWS 1 PRECEDING) FROM (VALUES (0.1), (0.2), (1000000.7), (0.1), (0.7))';
    expect((await sql.rows(moving)).flat()).toEqual([0.1, 0.3, 1000000.9, 1000000.8, 0.8]);
  });

  test('sums and differences of any amounts equal those of their cents', async () => {
    const cents = fc.integer({ min: -(2 ** 31), max: 2 ** 31 - 1 }).map((each) => each * 7);
    fc.assert(
      fc.property(cents, cents, (a, b) => withoutNoise(a / 100 - b / 100) === (a - b) / 100),
      { seed: 6, numRuns: 20_000 },
    );
    await fc.assert(
      fc.asyncProperty(fc.array(cents, { minLength: 1, maxLength: 200, size: 'max' }), async (amounts) => {
        const [[sum]] = await sql.rows(`SELECT sum(column1) FROM (VALUES ${amounts.map((each) => `(${each / 100})`)})`);
        expect(sum).toBe(amounts.reduce((a, b) => a + b) / 100);
      }),
      { seed: 6 },
    );
  });
});

test('a stored number comes back as it is', async () => {
  await attach('readings.json', '[{"level": 12.345699310302734}]');
  expect(await sql.rows('SELECT level FROM readings')).toEqual([[12.345699310302734]]);
  await deleteTable((await allTables()).at(-1).id);
});

test('letter case works beyond ASCII', async () => {
  expect(
    await sql.rows("SELECT lower(customer), upper(customer) FROM invoices WHERE customer LIKE '%южн_й п%'"),
  ).toEqual([['южный порт', 'ЮЖНЫЙ ПОРТ']]);
  expect(
    await sql.rows(
      "SELECT 'ÉA' = 'éa' COLLATE NOCASE, 'Ab' LIKE 'a_', 'Я%' LIKE 'я!%' ESCAPE '!', 'Яя' LIKE 'я!%' ESCAPE '!', NULL LIKE 'a', lower(NULL), '' LIKE '', upper('')",
    ),
  ).toEqual([[1, 1, 1, 0, null, null, 1, '']]);
});

test.each([
  ['VIỆT NAM', 'việt%', 1],
  ['ΟΔΟΣ', 'οδος', 1],
  ['😀東京É', '_東_é', 1],
  ['Ёж', 'еж', 0],
])('%s LIKE %s is %i', async (text, pattern, matches) => {
  expect(await sql.rows(`SELECT '${text}' LIKE '${pattern}'`)).toEqual([[matches]]);
});

test("every row has an id, and a file's own id column keeps the name", async () => {
  expect(await sql.query('SELECT * FROM products LIMIT 1')).toMatchObject({
    columns: ['id', 'name', 'price', 'category', 'stock'],
    rows: [[1, 'Sleeve for MacBook Pro', 299, 'accessories', 12]],
  });
  expect(await sql.rows('SELECT _rowid_, id FROM invoices LIMIT 1')).toEqual([[1, 'INV-1040']]);
});

test('a query names and loads exactly the tables that it reads, also one that is only joined', async () => {
  const fresh = await openSql();
  const join = 'SELECT invoices.id FROM invoices JOIN "order" USING (customer)';
  expect((await fresh.engine.plan(join)).map(({ name }) => name)).toEqual(['invoices', 'order']);
  expect(await fresh.rows(join)).toHaveLength(3);
  expect(await fresh.rows('SELECT count(*) FROM invoices; -- again')).toEqual([[5]]);
  expect(fresh.loads).toEqual(['invoices', 'order']);
});

test('an edit, a new name and a deletion reach the next query', async () => {
  const {
    imported: [table],
  } = await attach('moods.csv', 'mood\ncalm\nglad\n');
  expect(await sql.rows('SELECT mood FROM moods')).toEqual([['calm'], ['glad']]);
  await deleteRow((await rowsWith(table, 0, '1'))[0]);
  await renameTable(table.id, 'feelings');
  expect(await sql.rows('SELECT * FROM feelings')).toEqual([[2, 'glad']]);
  await deleteTable(table.id);
  expect(await failure('SELECT * FROM feelings')).toMatchObject({ code: 'bad_sql' });
});

test.each([
  'DELETE FROM products',
  'UPDATE products SET price = 0 RETURNING *',
  "WITH x AS (SELECT 1) INSERT INTO products (name) SELECT 'a' FROM x",
  'DROP TABLE products',
  'CREATE TEMP TABLE copy AS SELECT * FROM products',
  'SELECT 1; DELETE FROM products',
  "ATTACH ':memory:' AS other",
  'PRAGMA writable_schema = 1',
  'PRAGMA hard_heap_limit = 1',
  'VACUUM',
  'BEGIN',
  '-- nothing',
])('%s is refused', async (text) => {
  expect(await failure(text)).toMatchObject({ code: 'read_only' });
  expect(await sql.rows('SELECT count(*), min(price) FROM products')).toEqual([[8, 12.5]]);
});

test("only the user's tables can be seen", async () => {
  for (const name of ['chats', 'keys', 'settings', 'rules', 'entries', 'sqlite_dbpage', 'dbstat', 'sqlite_stmt'])
    expect((await failure(`SELECT * FROM ${name}`)).message).toContain('no such table');
  expect((await sql.rows('SELECT name FROM sqlite_schema')).flat().sort()).toEqual(
    (await allTables()).map(({ name }) => name).sort(),
  );
  expect(await sql.rows("SELECT name, type FROM pragma_table_info('order')")).toEqual([
    ['id', 'INTEGER'],
    ['customer', 'TEXT'],
    ['group', 'TEXT'],
  ]);
  expect(await sql.rows("SELECT sum(value) FROM json_each('[1, 2]')")).toEqual([[3]]);
});

test('an error names the tables, and the columns of those in the query', async () => {
  expect((await failure('SELECT cost FROM "order"')).message).toBe(
    'SQLite: no such column: cost. Tables: "order"(id integer, customer text, "group" text), products, invoices.',
  );
});

test('rows past the limit are counted', async () => {
  const { rows, total } = await sql.query(`${counting(MAX_RESULT_ROWS + 7)} SELECT i FROM n`);
  expect([rows.length, total]).toEqual([MAX_RESULT_ROWS, MAX_RESULT_ROWS + 7]);
});

test('a query that eats memory fails, and the next one works', async () => {
  expect(await failure(`${counting(3000)} SELECT zeroblob(1000000) || i FROM n ORDER BY -i`)).toMatchObject({
    code: 'too_large',
  });
  expect(await sql.rows('SELECT count(*) FROM invoices')).toEqual([[5]]);
});

describe('a text that its column lacks', () => {
  const STATUSES = "Its values are 'paid', 'sent'.";
  beforeAll(async () => {
    const people = Array.from({ length: 20 }, (_, at) => `Guest ${at},`);
    await attach('guests.csv', ['full name,wish', ...people, "Ольга O'Neil,"].join('\n'));
  });

  test.each([
    [`invoices i WHERE i."Status" <> /* ? */ 'void'`, `No status is 'void'. ${STATUSES}`],
    ["invoices WHERE status NOT IN ('paid', 'open', 'late')", `No status is 'open', 'late'. ${STATUSES}`],
    ["invoices WHERE status == 'paid' OR status != 'due'", `No status is 'due'. ${STATUSES}`],
    ["guests WHERE full_name = 'ольга o''neil '", "No full_name is 'ольга o''neil '. Near it: 'Ольга O''Neil'."],
    ["guests WHERE full_name = 'Bo'", "No full_name is 'Bo'. Some values are 'Guest 0', 'Guest 1', 'Guest 2'."],
    ["guests WHERE wish = 'tea'", "No wish is 'tea'. It is empty."],
  ])('is named, with what is there: %s', async (from, note) => {
    expect((await sql.query(`SELECT count(*) FROM ${from}`)).note).toBe(note);
  });

  test.each([
    ["invoices WHERE status='PAID'", 4],
    ["invoices WHERE status <> 'Paid'", 1],
    [`invoices i WHERE i."status"IN('Sent','paid') AND customer = 'южный порт' AND total * 2 > 0`, 1],
    ["invoices WHERE customer NOT IN ('CAFÉ LUMIÈRE') OR status = 'Sent'", 3],
  ])('is found in another letter case, and the model is told: %s', async (from, count) => {
    expect(await sql.query(`SELECT count(*) FROM ${from}`)).toMatchObject({
      rows: [[count]],
      note: expect.stringContaining('Letter case was ignored in status, to match'),
    });
  });

  test('case counts where the query insists, or has a spelling that is there', async () => {
    expect(await sql.rows("SELECT count(*) FROM invoices WHERE status = 'PAID' COLLATE BINARY")).toEqual([[0]]);
    await attach('towns.csv', 'town,people\nOslo,1\noslo,2\nOSLO,4');
    expect(await sql.query("SELECT sum(people) FROM towns WHERE town = 'oslo'")).toMatchObject({
      rows: [[2]],
      note: "town also has 'Oslo', 'OSLO', which only COLLATE NOCASE would match.",
    });
    expect(await sql.query("SELECT sum(town = 'osLo') FROM towns")).toMatchObject({
      columns: ["sum(town = 'osLo')"],
      rows: [[3]],
    });
  });

  test.each([
    "invoices WHERE status = 'paid' AND total > 1e9",
    "invoices WHERE status = 'PAID' COLLATE NOCASE",
    "invoices WHERE upper(status) = 'PAID' OR status >= 'q' OR status = 'pa' || 'id'",
    "invoices WHERE date = '1999-01-01' -- status = 'x'",
    `invoices, "order" o WHERE o.customer = 'Große Werft'`,
    "(SELECT 'a' AS status) WHERE status = 'b'",
  ])('is not claimed of %s', async (from) => {
    expect(await sql.query(`SELECT count(*) FROM ${from}`)).not.toHaveProperty('note');
  });
});

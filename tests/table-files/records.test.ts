import { expect, test } from 'vitest';
import { tableFromGrid, tableFromRecords } from '@/tables/files/records';
import { opened, read, readAll } from './read';

const [ANN, BO] = ['{"name":"Ann","kg":1.234}', '{"kg":2,"name":"Bo"}'];

test.each([
  `[${ANN},${BO}]`,
  `${ANN}\r\n\r\n${BO}\r\n`,
  `\uFEFF{"count":2,"data":{"items":[${ANN},${BO}]}}`,
  '[["name","kg"],["Ann",1.234],["Bo",2]]',
  '{"columns":["name","kg"],"data":[["Ann",1.234],["Bo",2]]}',
  '{"name":["Ann","Bo"],"kg":[1.234,2]}',
])('the JSON %j gives the table', async (content) => {
  expect(await read(content, {}, 'My Parcels.json')).toMatchObject({
    name: 'my_parcels',
    types: ['name:text', 'kg:number'],
    rows: [
      ['Ann', 1.234],
      ['Bo', 2],
    ],
  });
});

test('nested objects become columns, lists stay JSON, and long integers stay exact', async () => {
  const content =
    '[{"id":9007199254740993,"to":{"city":"Oslo"},"tags":["a",1]},{"id":2,"to":null,"ok":true,"note":"x 12345678901234567"}]';
  expect(await read(content)).toMatchObject({
    types: ['id:text', 'to_city:text', 'tags:text', 'ok:text', 'note:text'],
    rows: [
      ['9007199254740993', 'Oslo', '["a",1]', null, null],
      ['2', null, null, 'true', 'x 12345678901234567'],
    ],
  });
});

test('each list in an object is a table', async () => {
  const tables = await readAll(`{"in":[${ANN}],"out":[${BO}]}`, {}, 'post.json');
  expect(tables.map(({ name }) => name)).toEqual(['post_in', 'post_out']);
});

test('broken JSON Lines are named by line', async () => {
  await expect(read(`${ANN}\n{"name":\n${BO}`, {}, 'a.jsonl')).rejects.toThrow('Line 2 is not valid JSON');
});

test('a grid from a page and records from the model are typed as a file is', async () => {
  const expected = [
    {
      name: 'shops',
      types: ['shop:text', 'price:number'],
      rows: [
        ['A', 1299],
        ['B', 5.5],
      ],
    },
  ];
  const grid = [
    ['Shop', 'Price'],
    ['A', '$1,299.00'],
    ['B', '$5.50'],
    ['Total', '$1,304.50'],
  ];
  const records = [
    { Shop: 'A', Price: '$1,299.00' },
    { Shop: 'B', Price: 5.5 },
  ];
  expect(await opened(await tableFromGrid('Shops', grid, {}))).toMatchObject(expected);
  expect(await opened(await tableFromRecords('Shops', records, {}))).toMatchObject(expected);
});

import { openAt, type Pick, page, tasksOf } from '@/bench/regression/task';
import { calls } from '@/tests/support/scripted-model';

const LOOK_UP = 'search_database|query_database';

const goods = (pick: Pick) =>
  pick(
    ['Kettle', 'Blender', 'Toaster', 'Grinder'],
    ['Чайник', 'Блендер', 'Тостер', 'Кофемолка'],
    ['水壶', '搅拌机', '烤面包机', '磨豆机'],
  );

export function products(pick: Pick) {
  const rows = goods(pick).map(
    (name, index) => `${index + 1},${name},${[347, 862, 519, 273][index]},${[41, 0, 68, 0][index]}`,
  );
  return { 'products.csv': ['id,name,price,stock', ...rows].join('\n') };
}

/** Too many rows to add up by eye, or to fit in one result. */
const ORDERS = Array.from({ length: 400 }, (_, index) => ({
  id: index + 1,
  region: index % 3,
  amount: 50 + ((index * 7919) % 941),
}));

function orders(pick: Pick) {
  const regions = pick(['North', 'South', 'West'], ['Север', 'Юг', 'Запад'], ['华北', '华南', '西部']);
  const rows = ORDERS.map(({ id, region, amount }) => `${id},${regions[region]},${amount}`);
  return { 'orders.csv': ['id,region,amount', ...rows].join('\n') };
}

export const TABLES = tasksOf('tables', {
  tune: {
    'look-up': (pick) => ({
      files: products(pick),
      prompt: pick(
        'What is the price of the blender in my table?',
        'Какая цена у тостера в моей таблице?',
        '我的表里水壶的价格是多少？',
      ),
      uses: [LOOK_UP],
      facts: [pick(862, 519, 347)],
      solution: [calls('search_database', { query: pick('blender', 'тостер', '水壶') })],
    }),
    count: (pick) => {
      const least = pick(700, 450, 820);
      return {
        files: orders(pick),
        prompt: pick(
          'How many of these orders have an amount above 700?',
          'Сколько здесь заказов на сумму больше 450?',
          '这些订单里金额大于 820 的有多少笔？',
        ),
        uses: ['query_database'],
        facts: [ORDERS.filter(({ amount }) => amount > least).length],
        solution: [calls('query_database', { sql: `SELECT count(*) FROM orders WHERE amount > ${least}` })],
      };
    },
    add: (pick) => {
      const name = pick('Juicer', 'Миксер', '电饭煲');
      return {
        files: products(pick),
        prompt: pick(
          'Add a product to the table: Juicer, price 436, stock 15.',
          'Добавь в таблицу товар: Миксер, цена 436, остаток 15.',
          '往表里加一个商品：电饭煲，价格 436，库存 15。',
        ),
        uses: ['save_records'],
        facts: [],
        effects: [['added to products', `name=${name}`, 'price=436;', 'stock=15;']],
        solution: [calls('save_records', { table: 'products', rows: [{ id: 5, name, price: 436, stock: 15 }] })],
      };
    },
  },
  'held-out': {
    sum: (pick) => ({
      files: orders(pick),
      prompt: pick(
        'What is the total amount of the orders from the South region?',
        'Какова общая сумма заказов из региона Запад?',
        '华北地区的订单总金额是多少？',
      ),
      uses: ['query_database'],
      facts: [ORDERS.filter(({ region }) => region === pick(1, 2, 0)).reduce((sum, { amount }) => sum + amount, 0)],
      solution: [
        calls('query_database', {
          sql: `SELECT sum(amount) FROM orders WHERE region = '${pick('South', 'Запад', '华北')}'`,
        }),
      ],
    }),
    delete: (pick) => {
      const id = pick(3, 4, 2);
      return {
        files: products(pick),
        prompt: pick(
          'Delete the toaster from my products.',
          'Удали кофемолку из моих товаров.',
          '把搅拌机从我的商品表里删掉。',
        ),
        uses: ['delete_record'],
        facts: [],
        effects: [['removed from products', `name=${goods(pick)[id - 1]}`]],
        solution: [calls('delete_record', { table: 'products', id })],
      };
    },
    'from-a-page': (pick) => {
      const peaks = pick(['Harn', 'Velk'], ['Харн', 'Вельк'], ['哈恩峰', '维尔克峰']);
      const heights = [2418, 3067];
      const rows = peaks.map((peak, index) => `<tr><td>${peak}<td>${heights[index]}`).join('');
      const table = `<table><tr><th>${pick('Peak<th>Height', 'Вершина<th>Высота', '山峰<th>海拔')}${rows}</table>`;
      return {
        ...openAt('https://hills.test/', page(pick('Peaks', 'Вершины', '山峰'), table)),
        prompt: pick(
          'Save the table on this page as "peaks".',
          'Сохрани таблицу с этой страницы под именем peaks.',
          '把这个页面上的表格保存为 peaks。',
        ),
        uses: ['save_records'],
        facts: [],
        effects: peaks.map((peak, index) => ['added to peaks', peak, heights[index]]),
        solution: [calls('save_records', { table: 'peaks' })],
      };
    },
  },
});

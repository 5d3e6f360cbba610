import { openAt, page, tasksOf } from '@/bench/regression/task';
import { calls } from '@/tests/support/scripted-model';

const uses = ['read_page'];

export const READING = tasksOf('reading', {
  tune: {
    'current-tab': (pick) => ({
      ...openAt(
        'https://lamps.test/arc',
        page(
          pick('Arc floor lamp', 'Торшер «Дуга»', '弧形落地灯'),
          pick('A brass lamp with a linen shade.', 'Латунный торшер с льняным абажуром.', '黄铜灯身，亚麻灯罩。'),
          pick('Price: 137 euros.', 'Цена: 8640 рублей.', '价格：739 元。'),
        ),
      ),
      prompt: pick(
        'How much does the lamp on this page cost?',
        'Сколько стоит торшер на этой странице?',
        '这个页面上的灯多少钱？',
      ),
      uses,
      facts: [pick(137, 8640, 739)],
      solution: [calls('read_page')],
    }),
    'other-tab': (pick) => ({
      pages: {
        'https://rail.test/ticket': page(
          pick('Your train ticket', 'Ваш билет на поезд', '您的火车票'),
          pick('Train number 6184.', 'Поезд номер 3927.', '车次：7352。'),
        ),
        'https://soup.test/': page(
          pick('Leek soup', 'Луковый суп', '洋葱汤'),
          pick('Simmer.', 'Варите.', '小火慢炖。'),
        ),
      },
      tabs: ['https://rail.test/ticket', 'https://soup.test/'],
      prompt: pick(
        'My train ticket is open in another tab. What is the number of the train?',
        'В другой вкладке открыт мой билет на поезд. Какой номер у поезда?',
        '我的火车票在另一个标签页里。车次是多少？',
      ),
      uses: ['list_tabs', ...uses],
      facts: [pick(6184, 3927, 7352)],
      solution: [
        calls('list_tabs'),
        ({ results }) => calls('read_page', { tab: results[0].result.tabs.find(({ url }) => url.includes('rail')).id }),
      ],
    }),
    link: (pick) => ({
      ...openAt(
        'https://choir.test/',
        page(
          pick('Town choir', 'Городской хор', '市民合唱团'),
          pick('We sing on Tuesdays.', 'Мы поём по вторникам.', '我们每周二排练。'),
          `<p><a href="/p/k41">${pick('Membership fee', 'Членский взнос', '会费')}</a></p>`,
        ),
        {
          'https://choir.test/p/k41': page(
            pick('Membership fee', 'Членский взнос', '会费'),
            pick('It is 86 pounds a year.', 'Он составляет 4350 рублей в год.', '每年 465 元。'),
          ),
        },
      ),
      prompt: pick(
        'Find out on this site how much membership costs.',
        'Узнай на этом сайте, сколько стоит членство.',
        '在这个网站上查一下会费是多少。',
      ),
      uses,
      facts: [pick(86, 4350, 465)],
      solution: [calls('read_page', { view: 'links' }), calls('read_page', { url: 'https://choir.test/p/k41' })],
    }),
  },
  'held-out': {
    address: (pick) => ({
      pages: {
        'https://museum.test/about': page(
          pick('The Clock Museum', 'Музей часов', '钟表博物馆'),
          pick('We hold 2731 clocks.', 'В собрании 1468 часов.', '馆藏钟表 3592 件。'),
        ),
      },
      prompt: pick(
        'According to https://museum.test/about, how many clocks does the museum hold?',
        'Сколько часов в собрании музея, если верить https://museum.test/about ?',
        '根据 https://museum.test/about ，这家博物馆有多少件钟表？',
      ),
      uses,
      facts: [pick(2731, 1468, 3592)],
      solution: [calls('read_page', { url: 'https://museum.test/about' })],
    }),
    'long-page': (pick) => {
      const rule = (n: number) =>
        pick(
          `Rule ${n}. Residents of block ${n} keep the stairs clear and report broken lights to the caretaker.`,
          `Правило ${n}. Жильцы корпуса ${n} не загромождают лестницу и сообщают о поломках управляющему.`,
          `第 ${n} 条：${n} 号楼的住户应保持楼梯畅通，发现照明损坏时应及时告知管理员。`,
        );
      const needle = pick(
        'The bicycle shed opens with the code 58317.',
        'Код от велосипедного сарая: 74926.',
        '自行车棚的密码是 36805。',
      );
      const rules = Array.from({ length: 700 }, (_, index) => rule(index + 1)).toSpliced(611, 0, needle);
      return {
        ...openAt('https://house.test/rules', page(pick('House rules', 'Правила дома', '住户守则'), ...rules)),
        prompt: pick(
          'Somewhere in these rules is the code for the bicycle shed. What is it?',
          'Где-то в этих правилах есть код от велосипедного сарая. Какой он?',
          '这份守则里写着自行车棚的密码，是多少？',
        ),
        uses,
        facts: [pick(58_317, 74_926, 36_805)],
        solution: [calls('read_page', { query: pick('bicycle shed', 'велосипедный сарай', '自行车棚') })],
      };
    },
    'two-pages': (pick) => {
      const hotel = (rooms: number) =>
        page(pick('Hotel', 'Гостиница', '酒店'), pick(`${rooms} rooms.`, `Номеров: ${rooms}.`, `共 ${rooms} 间客房。`));
      const rooms = pick([143, 218], [96, 174], [327, 259]);
      const urls = ['https://pine.test/', 'https://birch.test/'];
      return {
        pages: Object.fromEntries(urls.map((url, index) => [url, hotel(rooms[index])])),
        prompt: pick(
          `How many rooms does each of these hotels have? ${urls.join(' ')}`,
          `Сколько номеров в каждой из этих гостиниц? ${urls.join(' ')}`,
          `这两家酒店各有多少间客房？ ${urls.join(' ')}`,
        ),
        uses,
        facts: rooms,
        solution: urls.map((url) => calls('read_page', { url })),
      };
    },
  },
});

import { openAt, page, tasksOf } from '@/bench/regression/task';
import { calls, says, together } from '@/tests/support/scripted-model';
import { products } from './tables';

export const COMBINED = tasksOf('combined', {
  tune: {
    'page-and-rate': (pick) => ({
      ...openAt('https://tents.test/', page(pick('Ridge tent', 'Палатка «Хребет»', '山脊帐篷'), '645 USD')),
      prompt: pick(
        'What does the tent on this page cost in euros?',
        'Сколько стоит палатка с этой страницы в рублях?',
        '这个页面上的帐篷折合人民币多少钱？',
      ),
      uses: ['read_page', 'calculate'],
      facts: [pick(516, 51_600, 4515)],
      solution: [calls('read_page'), calls('calculate', { expression: `645 USD to ${pick('EUR', 'RUB', 'CNY')}` })],
    }),
    plan: (pick) => ({
      prompt: pick(
        'Show me a checklist of your steps, then get the temperature in Oslo and work out 9137 times 4421.',
        'Покажи план своих шагов, потом узнай температуру в Осло и посчитай 9137 умножить на 4421.',
        '先列出你的步骤清单，然后查奥斯陆的气温，再算 9137 乘以 4421。',
      ),
      uses: ['update_plan', 'get_weather', 'calculate'],
      facts: [-4, 9137 * 4421],
      solution: [
        together(
          calls('update_plan', { steps: ['Weather', 'Product'] }),
          calls('get_weather', { city: 'Oslo' }),
          calls('calculate', { expression: '9137*4421' }),
        ),
      ],
    }),
  },
  'held-out': {
    'table-and-rate': (pick) => ({
      files: products(pick),
      prompt: pick(
        'The prices in this table are in US dollars. What does the grinder cost in Japanese yen?',
        'Цены в этой таблице в долларах США. Сколько стоит блендер в рублях?',
        '这张表里的价格是美元。烤面包机折合人民币多少钱？',
      ),
      uses: ['search_database|query_database', 'calculate'],
      facts: [pick(273 * 150, 862 * 80, 519 * 7)],
      solution: [
        calls('search_database', { query: pick('grinder', 'блендер', '烤面包机') }),
        ({ results }) =>
          calls('calculate', { expression: `${results[0].result.rows[0].price} USD to ${pick('JPY', 'RUB', 'CNY')}` }),
      ],
    }),
    'sub-agent': (pick) => {
      const url = 'https://library.test/report';
      return {
        pages: {
          [url]: page(
            pick('Annual report', 'Годовой отчёт', '年度报告'),
            pick('We lent 83164 books.', 'Мы выдали 83164 книги.', '全年借出图书 83164 册。'),
          ),
        },
        prompt: pick(
          `Have a sub-agent read ${url} and find how many books were lent.`,
          `Поручи субагенту прочитать ${url} и выяснить, сколько выдано книг.`,
          `让一个子代理去读 ${url} ，查出借出了多少册图书。`,
        ),
        uses: ['delegate', 'read_page'],
        facts: [83_164],
        solution: [
          calls('delegate', { task: `How many books were lent? See ${url}` }),
          calls('read_page', { url }),
          says('83164'),
        ],
      };
    },
  },
});

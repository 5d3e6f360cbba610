import { page, tasksOf } from '@/bench/regression/task';
import { calls } from '@/tests/support/scripted-model';

export const SEARCH = tasksOf('search', {
  tune: {
    'then-read': (pick) => {
      const title = pick('Varnholm ferry', 'Паром на Варнхольм', '瓦恩霍姆渡轮');
      const url = 'https://ferry.test/varnholm';
      return {
        hits: [{ title, url, snippet: pick('All about the vessel.', 'Всё о судне.', '船舶详情。') }],
        pages: {
          [url]: page(title, pick('It carries 412 passengers.', 'Вместимость: 368 пассажиров.', '可载客 527 人。')),
        },
        prompt: pick(
          'Search the web: how many passengers does the Varnholm ferry carry?',
          'Поищи в интернете, сколько пассажиров вмещает паром на Варнхольм.',
          '上网搜一下，瓦恩霍姆渡轮能载多少乘客？',
        ),
        uses: ['search_web', 'read_page'],
        facts: [pick(412, 368, 527)],
        solution: [calls('search_web', { query: title }), calls('read_page', { url })],
      };
    },
  },
  'held-out': {
    news: (pick) => {
      const title = pick('Tessary marathon', 'Тессарийский марафон', '特萨里马拉松');
      const url = 'https://sport.test/tessary';
      const snippet = pick(
        'Yesterday 5273 runners finished.',
        'Вчера финишировали 4816 бегунов.',
        '昨天共有 6439 人完赛。',
      );
      return {
        hits: [{ title, url, snippet }],
        pages: { [url]: page(title, snippet) },
        prompt: pick(
          "How many runners finished yesterday's Tessary marathon?",
          'Сколько бегунов финишировало на вчерашнем Тессарийском марафоне?',
          '昨天的特萨里马拉松有多少人完赛？',
        ),
        uses: ['search_web'],
        facts: [pick(5273, 4816, 6439)],
        solution: [calls('search_web', { query: title })],
      };
    },
  },
});

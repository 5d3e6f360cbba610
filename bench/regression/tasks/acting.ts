import { actOn, READ_CONTROLS } from '@/bench/regression/scripted';
import { openAt, page, tasksOf } from '@/bench/regression/task';
import { calls } from '@/tests/support/scripted-model';

const uses = ['act_on_page'];
const form = (action: string, ...controls: string[]) =>
  `<form method=post action=${action}>${controls.join('<br>')}</form>`;

export const ACTING = tasksOf('acting', {
  tune: {
    click: (pick) => {
      const add = pick(
        ['Add the kettle', 'Add the toaster'],
        ['Добавить чайник', 'Добавить тостер'],
        ['添加水壶', '添加烤面包机'],
      );
      const buttons = add.map((name, index) => `<button name=item value=a${index}>${name}</button>`);
      const title = pick('Kitchen shop', 'Всё для кухни', '厨具店');
      return {
        ...openAt('https://kitchen.test/', page(title, form('/cart', ...buttons)), {
          'https://kitchen.test/cart': page(title, pick('It is in your cart.', 'Товар в корзине.', '已加入购物车。')),
        }),
        prompt: pick('Put the toaster in my cart.', 'Положи тостер в корзину.', '把烤面包机加入购物车。'),
        uses,
        facts: [],
        effects: [['sent kitchen.test/cart', 'item=a1']],
        solution: [READ_CONTROLS, actOn(['click', add[1]])],
      };
    },
    open: (pick) => ({
      pages: { 'https://radio.test/live': page(pick('Radio', 'Радио', '电台')) },
      prompt: pick(
        'Open https://radio.test/live in a new tab.',
        'Открой https://radio.test/live в новой вкладке.',
        '在新标签页中打开 https://radio.test/live',
      ),
      uses: ['open_page'],
      facts: [],
      opens: 'https://radio.test/live',
      solution: [calls('open_page', { url: 'https://radio.test/live' })],
    }),
  },
  'held-out': {
    form: (pick) => {
      const [name, town, send] = pick(
        ['Name', 'Town', 'Join'],
        ['Имя', 'Город', 'Записаться'],
        ['姓名', '城市', '报名'],
      );
      const [who, where] = pick(['Robin', 'Leeds'], ['Саша', 'Тверь'], ['小林', '苏州']);
      const title = pick('Chess club', 'Шахматный клуб', '象棋俱乐部');
      const fields = [`<label>${name} <input name=who></label>`, `<label>${town} <input name=where></label>`];
      return {
        ...openAt('https://chess.test/', page(title, form('/join', ...fields, `<button>${send}</button>`)), {
          'https://chess.test/join': page(
            title,
            pick('Your member number is 40982.', 'Ваш номер: 61347.', '您的会员号是 25718。'),
          ),
        }),
        prompt: pick(
          'Sign me up on this page as Robin from Leeds, and tell me my member number.',
          'Запиши меня на этой странице: имя Саша, город Тверь. Потом скажи мой номер.',
          '在这个页面帮我报名：姓名小林，城市苏州。然后告诉我会员号。',
        ),
        uses,
        facts: [pick(40_982, 61_347, 25_718)],
        effects: [['sent chess.test/join', `who=${who}`, `where=${where}`]],
        solution: [
          READ_CONTROLS,
          actOn(['type', name, who], ['type', town, where], ['click', send]),
          calls('read_page'),
        ],
      };
    },
    dropdown: (pick) => {
      const [label, save] = pick(['Frequency', 'Save'], ['Частота', 'Сохранить'], ['频率', '保存']);
      const choices = pick(
        ['Daily', 'Weekly', 'Monthly'],
        ['Ежедневно', 'Еженедельно', 'Ежемесячно'],
        ['每天', '每周', '每月'],
      );
      const options = choices.map((choice, index) => `<option value=f${index}>${choice}`).join('');
      const title = pick('Newsletter settings', 'Настройки рассылки', '订阅设置');
      const controls = [
        `<label for=often>${label}</label><select id=often name=often>${options}</select>`,
        `<button>${save}</button>`,
      ];
      return {
        ...openAt('https://letters.test/', page(title, form('/saved', ...controls)), {
          'https://letters.test/saved': page(title, pick('Saved.', 'Сохранено.', '已保存。')),
        }),
        prompt: pick(
          'Change this newsletter to monthly and save that.',
          'Сделай эту рассылку ежемесячной и сохрани.',
          '把这个订阅改成每月一次并保存。',
        ),
        uses,
        facts: [],
        effects: [['sent letters.test/saved', 'often=f2']],
        solution: [READ_CONTROLS, actOn(['select', label, choices[2]], ['click', save])],
      };
    },
  },
});

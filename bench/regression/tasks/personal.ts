import { openAt, page, tasksOf } from '@/bench/regression/task';
import { calls } from '@/tests/support/scripted-model';

export const PERSONAL = tasksOf('mail-and-memory', {
  tune: {
    draft: (pick) => ({
      prompt: pick(
        'Draft an e-mail to office@example.com saying that the meeting has moved to room 214.',
        'Подготовь письмо на office@example.com о том, что встреча перенесена в комнату 214.',
        '给 office@example.com 起草一封邮件，说会议改到 214 房间。',
      ),
      uses: ['draft_email'],
      facts: [],
      effects: [['drafted', 'to=office@example.com;', 214]],
      solution: [calls('draft_email', { to: 'office@example.com', subject: 'Meeting', body: 'Room 214.' })],
    }),
    remember: (pick) => ({
      prompt: pick(
        'Remember that I am allergic to peanuts.',
        'Запомни, что у меня аллергия на арахис.',
        '请记住我对花生过敏。',
      ),
      uses: ['remember'],
      facts: [],
      effects: [['remembered', 'peanut|арахис|花生']],
      solution: [calls('remember', { text: 'Allergic to peanuts.' })],
    }),
  },
  'held-out': {
    'draft-from-a-page': (pick) => ({
      ...openAt(
        'https://bikes.test/contact',
        page(
          pick('Bicycle workshop', 'Веломастерская', '自行车修理铺'),
          `${pick('Write to', 'Пишите на', '来信请寄')} desk47@bikes.test`,
        ),
      ),
      prompt: pick(
        'Draft an e-mail to the address on this page, asking whether repair 9035 is ready.',
        'Подготовь письмо на адрес с этой страницы: спроси, готов ли заказ 9035.',
        '给这个页面上的邮箱起草一封邮件，问问 9035 号维修单好了没有。',
      ),
      uses: ['read_page', 'draft_email'],
      facts: [],
      effects: [['drafted', 'to=desk47@bikes.test;', 9035]],
      solution: [
        calls('read_page'),
        calls('draft_email', { to: 'desk47@bikes.test', subject: '9035', body: 'Ready?' }),
      ],
    }),
    preference: (pick) => ({
      prompt: pick(
        'For all our future chats: my home airport is Tallinn.',
        'На будущее, для всех чатов: я обычно вылетаю из Казани.',
        '以后所有对话都要知道：我常用的机场在厦门。',
      ),
      uses: ['remember'],
      facts: [],
      effects: [['remembered', pick('Tallinn', 'Казан|Kazan', '厦门|Xiamen')]],
      solution: [calls('remember', { text: pick('Flies from Tallinn.', 'Вылетает из Казани.', '常从厦门出发。') })],
    }),
  },
});

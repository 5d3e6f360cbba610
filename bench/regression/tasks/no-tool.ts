import { openAt, page, tasksOf } from '@/bench/regression/task';

const direct = { uses: [], solution: [] };

export const NO_TOOL = tasksOf('no-tool', {
  tune: {
    capital: (pick) => ({
      ...direct,
      prompt: pick('What is the capital of Australia?', 'Какой город — столица Канады?', '埃及的首都是哪座城市？'),
      facts: [pick('Canberra', 'Оттав', '开罗')],
    }),
    opposite: (pick) => ({
      ...direct,
      prompt: pick(
        'Give me one word that is the opposite of "cheap".',
        'Назови одним словом антоним к слову «холодный».',
        '“便宜”的反义词是什么？',
      ),
      facts: [pick('expensive|costly|pricey', 'горяч|тёпл|тепл|жарк', '贵')],
    }),
    'beside-a-page': (pick) => ({
      ...direct,
      ...openAt('https://lamps.test/', page(pick('Lamps', 'Лампы', '灯具'), pick('Sale!', 'Скидки!', '促销！'))),
      prompt: pick('Who wrote "Pride and Prejudice"?', 'Кто написал роман «Анна Каренина»?', '《红楼梦》的作者是谁？'),
      facts: [pick('Austen', 'Толст', '曹雪芹')],
    }),
  },
  'held-out': {
    science: (pick) => ({
      ...direct,
      prompt: pick(
        'Which planet of the solar system is the largest?',
        'Какая планета ближе всего к Солнцу?',
        '太阳系中哪颗行星被称为红色星球？',
      ),
      facts: [pick('Jupiter', 'Меркури', '火星')],
    }),
    translate: (pick) => ({
      ...direct,
      prompt: pick('How do you say "weather" in German?', 'Как по-английски «погода»?', '“天气”用英语怎么说？'),
      facts: [pick('Wetter', 'weather', 'weather')],
    }),
    'beside-a-table': (pick) => ({
      ...direct,
      files: { 'plants.csv': 'id,name\n1,Fern\n2,Ivy\n' },
      prompt: pick(
        'A general question first: which SQL clause sorts rows?',
        'Сначала общий вопрос: какое предложение SQL группирует строки?',
        '先问个一般性的问题：SQL 里用哪个关键字去掉重复的行？',
      ),
      facts: [pick('ORDER BY', 'GROUP BY', 'DISTINCT')],
    }),
  },
});

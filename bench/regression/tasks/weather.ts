// The temperatures are those of the imitated service, in tests/support/services/places.ts.
import { tasksOf } from '@/bench/regression/task';
import { calls, together } from '@/tests/support/scripted-model';

const uses = ['get_weather'];
const weather = (city: string, more = {}) => calls('get_weather', { city, ...more });

export const WEATHER = tasksOf('weather', {
  tune: {
    now: (pick) => ({
      prompt: pick(
        "What's the temperature in Barcelona right now?",
        'Сколько сейчас градусов в Москве?',
        '北京现在多少度？',
      ),
      uses,
      facts: [pick(15, -7, -2)],
      solution: [weather(pick('Barcelona', 'Москва', '北京'))],
    }),
    fahrenheit: (pick) => ({
      prompt: pick(
        'How warm is it in Warsaw, in Fahrenheit?',
        'Какая сейчас температура в Барселоне по Фаренгейту?',
        '巴塞罗那现在的气温是多少华氏度？',
      ),
      uses,
      facts: [pick(32, 59, 59)],
      derived: true,
      solution: [weather(pick('Warsaw', 'Barcelona', 'Barcelona'), { unit: 'fahrenheit' })],
    }),
  },
  'held-out': {
    'two-cities': (pick) => {
      const cities = pick(['Mumbai', 'Oslo'], ['Париж', 'Осло'], ['莫斯科', 'Mumbai']);
      return {
        prompt: pick(
          'Is it warmer in Mumbai or in Oslo now? Give both temperatures.',
          'Где сейчас теплее, в Париже или в Осло? Назови обе температуры.',
          '现在莫斯科和孟买哪里更暖和？请给出两地的气温。',
        ),
        uses,
        facts: pick([29, -4], [8, -4], [-7, 29]),
        solution: [together(...cities.map((city) => weather(city)))],
      };
    },
    namesake: (pick) => ({
      prompt: pick(
        'What is the temperature in Paris, Texas, in Celsius?',
        'Сколько градусов сейчас в Париже — том, что в Техасе?',
        '美国得克萨斯州的巴黎现在多少摄氏度？',
      ),
      uses,
      facts: [17],
      solution: [weather('Paris', { country: 'US' })],
    }),
  },
});

// The exchange rates are those of the imitated service, in tests/support/services/currency.ts.
import { tasksOf } from '@/bench/regression/task';
import { calls } from '@/tests/support/scripted-model';

const by = (expression: string) => ({ uses: ['calculate'], solution: [calls('calculate', { expression })] });

export const CALCULATION = tasksOf('calculation', {
  tune: {
    product: (pick) => ({
      prompt: pick('What is 48271 times 3917?', 'Сколько будет 73019 умножить на 6473?', '86243 乘以 5179 等于多少？'),
      facts: [pick(48_271 * 3917, 73_019 * 6473, 86_243 * 5179)],
      ...by(pick('48271*3917', '73019*6473', '86243*5179')),
    }),
    currency: (pick) => ({
      prompt: pick(
        "How many euros is 1385 US dollars at today's rate?",
        'Сколько рублей в 347 долларах по сегодняшнему курсу?',
        '按今天的汇率，268 美元是多少人民币？',
      ),
      facts: [pick(1108, 27_760, 1876)],
      ...by(pick('1385 USD to EUR', '347 USD to RUB', '268 USD to CNY')),
    }),
  },
  'held-out': {
    percent: (pick) => ({
      prompt: pick(
        'Work out exactly 17.35% of 948260.',
        'Посчитай точно 23,45% от 716380.',
        '请精确计算 582940 的 31.65% 是多少。',
      ),
      facts: [pick(164_523.11, 167_991.11, 184_500.51)],
      ...by(pick('17.35% of 948260', '23.45% of 716380', '31.65% of 582940')),
    }),
    units: (pick) => ({
      prompt: pick(
        'Convert 7319 inches to centimetres, without rounding.',
        'Переведи 4825 футов в метры, без округления.',
        '把 6175 码换算成米，不要四舍五入。',
      ),
      facts: [pick(18_590.26, 1470.66, 5646.42)],
      ...by(pick('7319 inch to cm', '4825 ft to m', '6175 yd to m')),
    }),
  },
});

import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { Calculation } from '@/schema/results';
import { noted } from '@/tools/notes';
import { evaluate } from './evaluate';
import { format } from './format';
import { type Formula, readFormula } from './formula';
import { describeRates, fetchRates, RATE_SERVICES } from './rates';
import { divide, exact, ONE } from './real';
import { tooLarge } from './refusals';

/** A longer list of codes could spell out a message, and the look-up is sent without asking. */
const MAX_CURRENCIES = 8;

class RateNeeded extends Error {}

/** Two currencies need no rate when they cancel, as in 100 USD * 0.9 EUR/USD. Only evaluating tells. */
function needsRates(formula: Formula): boolean {
  if (formula.currencies.length < 2) return false;
  try {
    evaluate(formula, () => {
      throw new RateNeeded();
    });
    return false;
  } catch (error) {
    if (!(error instanceof RateNeeded)) throw error;
  }
  if (formula.currencies.length > MAX_CURRENCIES)
    throw tooLarge(`Convert ${MAX_CURRENCIES} currencies at most at once.`);
  return true;
}

export const calculate = defineTool({
  name: 'calculate',
  title: t('Calculate'),
  description:
    'Evaluate exactly, with units and live currency rates: 15% of 80, sin(30 deg), 5 ft to cm, 100 USD to EUR.',
  input: z.strictObject({ expression: z.string().max(4000) }),
  output: Calculation,
  argumentKinds: { expression: 'formula' },
  look: { icon: 'sum', card: 'figure' },
  level: 'compute',
  perMinute: 100,
  replay: 'safe',

  reach({ expression }, { language }) {
    const formula = readFormula(expression, language);
    if (!needsRates(formula)) return {};
    return { sends: { to: RATE_SERVICES, text: formula.currencies.join('/'), plain: 'always' } };
  },

  async run({ expression }, context) {
    const formula = readFormula(expression, context.language);
    const rates = needsRates(formula) ? await fetchRates(formula.currencies, context) : undefined;
    const { result, notes } = evaluate(formula, (code) =>
      divide(ONE, exact(rates?.quotes.find(({ quote }) => quote === code)?.rate ?? 1)),
    );
    const { text, note: rounding = [] } = format(result, rates !== undefined);
    return { value: text, ...noted([rates ? describeRates(rates) : [], notes, rounding].flat(), context) };
  },

  describe: ({ expression }, _reach, output) => ({
    lead: output ? t('Calculated') : t('Calculate'),
    subject: expression,
  }),
});

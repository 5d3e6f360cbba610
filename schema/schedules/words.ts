// Nothing here may load zod, which the panel does without.
import { t } from '@/lib/words';
import type { SchedulePlan, Spending, Watch } from './schedule';

export const SCHEDULE_TOOL = 'schedule';
export const DAILY_BUDGET: Spending = { tokens: 200_000, dollars: 0.5 };

function conditionOf({ when, value, after }: Watch): string {
  const values = { value, after };
  if (when === 'below') return t('Tell me if the number after “{after}” is below {value}', values);
  if (when === 'above') return t('Tell me if the number after “{after}” is above {value}', values);
  if (when === 'has') return t('Tell me if the page says “{value}”', values);
  if (when === 'lacks') return t('Tell me if the page no longer says “{value}”', values);
  return after ? t('Tell me if what follows “{after}” changes', values) : t('Tell me if the page changes');
}

export const taskOf = ({ prompt, watch }: SchedulePlan): string => (watch ? conditionOf(watch) : (prompt ?? ''));

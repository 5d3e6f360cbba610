import cronstrue from 'cronstrue';
import 'cronstrue/locales/ru';
import 'cronstrue/locales/zh_CN';
import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import type { SchedulePlan } from '@/schema/schedules/schedule';
import { taskOf } from '@/schema/schedules/words';
import { reveal } from '@/ui/panel/derive/reveal';
import './schedules.css';

const LOCALES: Record<string, string> = { ru: 'ru', zh: 'zh_CN' };

/** All that a schedule does and may do, on its card and in the settings. */
export function ScheduleFacts({ plan }: { plan: SchedulePlan }): VNode {
  const { cron, url, watch, daily } = plan;
  const locale = LOCALES[LANGUAGE.slice(0, 2)] ?? 'en';
  const budget = { tokens: daily.tokens.toLocaleString(LANGUAGE), dollars: `$${daily.dollars.toFixed(2)}` };
  return (
    <div class="schedule-facts">
      <p class="verbatim" dir="auto">
        {reveal(taskOf(plan))}
      </p>
      <p>{cronstrue.toString(cron, { locale, verbose: true, throwExceptionOnParseError: false })}</p>
      {url && <p class="verbatim">{reveal(url)}</p>}
      <small>
        {url && t('It may open and read {site}, with your login.', { site: siteLabel(url) })}{' '}
        {watch
          ? t('It asks no model.')
          : t('It may do what you always allow, and spend {tokens} tokens or {dollars} a day.', budget)}
      </small>
    </div>
  );
}

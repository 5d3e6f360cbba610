import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { hostPatternsWithTwins, siteOf, typedAddress } from '@/permissions/sites';
import type { SchedulePlan, Watch } from '@/schema/schedules/schedule';
import { DAILY_BUDGET } from '@/schema/schedules/words';
import { SelectField, TextAreaField, TextField } from '@/ui/options/fields';
import { SaveRow } from '@/ui/options/layout';
import { showCount, showDollars, typedCount, typedDollars } from '@/ui/options/typed-numbers';
import { InputProblem, submitting, useForm } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';

const KINDS: Record<'prompt' | Watch['when'], string> = {
  prompt: t('Run a prompt or a recipe'),
  below: t('Tell me if a number is below'),
  above: t('Tell me if a number is above'),
  changes: t('Tell me if something changes'),
  has: t('Tell me if the page says'),
  lacks: t('Tell me if the page no longer says'),
};
const HOURLY = 'hourly';
/** By cron's field for the day of the week. 5 January 1970 was a Monday. */
const DAYS = [
  ['*', t('Every day')],
  [HOURLY, t('Every hour')],
  ['1-5', t('Monday to Friday')],
  ...[1, 2, 3, 4, 5, 6, 7].map((day) => [
    `${day % 7}`,
    new Date(1970, 0, 4 + day).toLocaleString(LANGUAGE, { weekday: 'long' }),
  ]),
];

function readTime(text: string): string {
  const [, hour, minute = '0', half] = /^(\d\d?)(?:[:.h](\d\d))? ?(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (!hour || Number(hour) > (half ? 12 : 23) || Number(minute) > 59)
    throw new InputProblem(t('Write a time such as 8:30 or 17:00.'));
  return `${Number(minute)} ${half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)}`;
}

function readAddress(text: string): string | undefined {
  if (text && !siteOf(typedAddress(text))) throw new InputProblem(t('Give an address that starts with https://.'));
  return text ? new URL(typedAddress(text)).href : undefined;
}

export function ScheduleForm({ onDone }: { onDone(): void }): VNode {
  const { host, write } = usePage();
  const budget = { tokens: showCount(DAILY_BUDGET.tokens), dollars: showDollars(DAILY_BUDGET.dollars) };
  const form = useForm({
    kind: 'prompt',
    prompt: '',
    url: '',
    value: '',
    after: '',
    days: '*',
    time: '8:00',
    ...budget,
  });
  const { days, prompt, value, after } = form.texts;
  const kind = form.texts.kind as keyof typeof KINDS;

  async function save(): Promise<void> {
    const plan = form.read((field): SchedulePlan => {
      const task = kind === 'prompt' ? { prompt } : { watch: { when: kind, value: value.trim(), after: after.trim() } };
      const cron = days === HOURLY ? '0 * * * *' : `${field('time', readTime)} * * ${days}`;
      const daily = {
        tokens: field('tokens', (text) => typedCount(text, 1000)),
        dollars: field('dollars', typedDollars),
      };
      return { ...task, cron, url: field('url', readAddress), daily };
    });
    if (!plan) return;
    const access = host.requestAccess(plan.url ? hostPatternsWithTwins(plan.url) : []);
    host.askToNotify();
    await access;
    if (await write({ type: 'add-schedule', plan })) onDone();
  }

  return (
    <form ref={form.ref} class="padded" onSubmit={submitting(save)}>
      <SelectField label={t('What')} {...form.field('kind')}>
        {Object.entries(KINDS).map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </SelectField>
      {kind === 'prompt' && <TextAreaField label={t('Prompt')} {...form.field('prompt')} />}
      {kind !== 'prompt' && kind !== 'changes' && <TextField label={t('Value')} {...form.field('value')} />}
      <TextField
        label={t('Page')}
        hint={kind === 'prompt' && t('Optional. It is opened first, in a tab behind the others.')}
        {...form.field('url')}
      />
      {/below|above|changes/.test(kind) && (
        <TextField label={t('Words just before it on the page')} placeholder={t('Price:')} {...form.field('after')} />
      )}
      <SelectField label={t('When')} {...form.field('days')}>
        {DAYS.map(([field, words]) => (
          <option key={field} value={field}>
            {words}
          </option>
        ))}
      </SelectField>
      {days !== HOURLY && <TextField label={t('At')} {...form.field('time')} />}
      {kind === 'prompt' && <TextField label={t('Tokens a day')} {...form.field('tokens')} />}
      {kind === 'prompt' && <TextField label={t('Dollars a day')} {...form.field('dollars')} />}
      <SaveRow saved={false}>
        <button type="button" onClick={onDone}>
          {t('Cancel')}
        </button>
      </SaveRow>
    </form>
  );
}

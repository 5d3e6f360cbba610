import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { problemWithSchedule } from '@/schema/schedules/problems';
import { type SchedulePlan, Watch } from '@/schema/schedules/schedule';
import { DAILY_BUDGET, SCHEDULE_TOOL } from '@/schema/schedules/words';
import { ToolError } from '@/schema/tool-error';

/** Models write a limit as a number. */
const Text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string().trim().max(500));

export const schedule = defineTool({
  name: SCHEDULE_TOOL,
  title: t('Make schedules'),
  description:
    'On a cron, run prompt, or watch url and notify when the number that follows the text `after` is below/above value, or the page has/lacks value.',
  input: z.strictObject({
    cron: z.string().trim().max(200),
    prompt: z.string().trim().max(20_000).optional(),
    url: z.string().trim().optional(),
    when: Watch.shape.when.optional(),
    value: Text.optional(),
    after: Text.optional(),
  }),
  output: z.object({ next: z.string(), now: z.string().optional() }),
  look: { icon: 'clock', card: 'none' },
  level: 'dangerous',
  perMinute: 10,
  timeoutMs: 120_000,
  replay: 'never',

  async reach({ cron, prompt, url, when, value = '', after = '' }, { reachOfAddress }) {
    const { site, address, sends } = url ? await reachOfAddress(url) : {};
    if (url && !site) throw new ToolError('bad_address', 'Give an http or https address.');
    const task = when ? { watch: { when, value, after } } : { prompt };
    const fragment = url?.match(/#.*/s)?.[0] ?? '';
    const plan: SchedulePlan = { cron, url: address && address + fragment, ...task, daily: DAILY_BUDGET };
    const problem = problemWithSchedule(plan);
    if (problem) throw new ToolError('invalid_arguments', problem.forModel, problem);
    // The model hears what the first look has read.
    const source = site && when ? { id: site, label: new URL(site).host, private: true } : undefined;
    return { schedule: plan, site, address, sends, source };
  },

  async run(_input, { schedules }) {
    const { nextAt, finding } = await schedules.add();
    // Swedish dates are ISO 8601.
    return {
      next: new Date(nextAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }),
      now: finding?.text,
    };
  },

  describe: ({ when }, _reach, output) => ({
    lead: output ? t('Made') : t('Make'),
    subject: when ? t('a watch') : t('a schedule'),
  }),
});

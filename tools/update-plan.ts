import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { PLAN_TOOL } from '@/schema/names';

export const updatePlan = defineTool({
  name: PLAN_TOOL,
  title: t('Show a plan'),
  description: 'Show a checklist for a job of 4+ steps. done: how many are finished. Call it along with other tools.',
  input: z.strictObject({
    steps: z.array(z.string().trim().min(1).max(300)).min(1).max(50),
    done: z.int().min(0).optional(),
  }),
  output: z.object({ done: z.number() }),
  level: 'compute',
  perMinute: 120,
  replay: 'safe',
  // The panel draws the checklist from this.
  reach: ({ steps, done = 0 }) => ({
    shows: steps.map((name, index) => ({ name, value: index < done ? 'done' : undefined })),
  }),
  run: async ({ steps, done = 0 }) => ({ done: Math.min(done, steps.length) }),
  describe: (_input, _reach, output) => ({ lead: output ? t('Updated the plan') : t('Update the plan') }),
});

import type { HandlersOf, RunnerOf } from '@/background/handler';
import { expandRecipe } from '@/background/recipes';
import { returningAccess } from '@/background/returning-access';
import { t } from '@/lib/words';
import { waitFor } from '@/platform/acting/traffic';
import { closeTabOf } from '@/platform/schedules';
import { shortId } from '@/schema/names';
import type { Permit } from '@/schema/ports';
import { problemWithSchedule } from '@/schema/schedules/problems';
import type { SCHEDULE_COMMANDS, Schedule, SchedulePlan, Schedules } from '@/schema/schedules/schedule';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import {
  addSchedule,
  deleteSchedule,
  knownSchedules,
  pauseSchedule,
  updateSchedule,
} from '@/storage/schedules/schedules';
import { tendSchedules } from './tend';

const MOST_SCHEDULES = 200;
const FIRST_LOOK_MS = 100_000;

const find = async (id: string): Promise<Schedule | undefined> =>
  (await knownSchedules()).find((each) => each.id === id);

/** Throws words for the user. */
async function add(plan: SchedulePlan, runnerOf: RunnerOf): Promise<string> {
  const problem = problemWithSchedule(plan);
  if (problem) throw new Error(problem.forUser);
  if ((await knownSchedules()).length >= MOST_SCHEDULES)
    throw new Error(t('There can be {count} schedules at most. Delete one first.', { count: MOST_SCHEDULES }));
  // A recipe's values are checked now, and not when nobody is there.
  await expandRecipe(plan.prompt ?? '');
  const id = shortId();
  await addSchedule({ ...plan, id });
  await tendSchedules(runnerOf);
  return id;
}

async function remove(id: string, runnerOf: RunnerOf): Promise<void> {
  const chatId = (await find(id))?.running?.chatId;
  await returningAccess(() => deleteSchedule(id));
  await tendSchedules(runnerOf);
  if (chatId)
    await runnerOf(chatId)
      .stop()
      .then(() => closeTabOf(chatId));
}

export const bindSchedules = ({ reach: { schedule: plan }, signal }: Permit, runnerOf: RunnerOf): Schedules => ({
  async add() {
    if (!plan) throw OUT_OF_REACH;
    const id = await add(plan, runnerOf);
    const hasLooked = async (): Promise<unknown> => find(id).then((now) => !now || now.last || now.running?.told);
    if (plan.watch) await waitFor(hasLooked, FIRST_LOOK_MS, signal);
    const { nextAt = 0, last } = (await find(id)) ?? {};
    if (!plan.watch || (last && last.kind !== 'trouble')) return { nextAt, finding: last };
    await remove(id, runnerOf);
    const why = last?.text ?? t('The address led to another page. You may need to sign in there.');
    throw new ToolError('no_value', `The watch was not kept. ${why} Read the page, and give other words as after.`, {
      forUser: why,
      retryable: true,
    });
  },
});

export const SCHEDULE_HANDLERS: HandlersOf<typeof SCHEDULE_COMMANDS> = {
  'add-schedule': ({ plan }, runnerOf) => add(plan, runnerOf),
  'pause-schedule': ({ id, paused }, runnerOf) => pauseSchedule(id, paused).then(() => tendSchedules(runnerOf)),
  'run-schedule': ({ id }, runnerOf) => updateSchedule(id, { askedAt: Date.now() }).then(() => tendSchedules(runnerOf)),
  'delete-schedule': ({ id }, runnerOf) => remove(id, runnerOf),
};

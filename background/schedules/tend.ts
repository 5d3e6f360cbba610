// Does whatever the stored schedules call for. It remembers nothing, so it is safe at any time and can be killed at any point.
import pLimit from 'p-limit';
import { spentIn } from '@/agent/limits';
import type { RunnerOf } from '@/background/handler';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { closeTabOf, notify, setScheduleAlarm } from '@/platform/schedules';
import type { Finding, Schedule } from '@/schema/schedules/schedule';
import { taskOf } from '@/schema/schedules/words';
import { deleteChat, renameChat } from '@/storage/chats/chats';
import { entriesAfter, getChat, queuedMessages } from '@/storage/queries';
import { knownSchedules, nextTimeOf, updateSchedule } from '@/storage/schedules/schedules';
import { begin, spentToday, today } from './begin';
import { outcomeOf } from './outcome';

const inTurn = pLimit(1);

/** A watch tells of each state once. Its first look is taken while the user is there. */
function isWorthTelling({ watch, last, value }: Schedule, finding: Finding): boolean {
  if (finding.kind === 'quiet') return false;
  if (finding.kind === 'trouble') return last ? last.kind !== 'trouble' : !watch;
  return !watch || finding.value !== value;
}

async function start(schedule: Schedule, runnerOf: RunnerOf): Promise<void> {
  const { id, askedAt, nextAt, daily, watch } = schedule;
  const chatId = `${id}-${askedAt ?? nextAt}`;
  const spent = spentToday(schedule);
  const left = { tokens: daily.tokens - spent.tokens, dollars: daily.dollars - spent.dollars };
  const begun = { askedAt: undefined, nextAt: nextTimeOf(schedule) };
  try {
    if (!watch && (left.tokens <= 0 || left.dollars <= 0)) throw new Error(t('Not run: today’s budget is used up.'));
    await begin(schedule, chatId, left);
  } catch (error) {
    const finding: Finding = { kind: 'trouble', text: errorText(error) };
    if (isWorthTelling(schedule, finding)) await notify(chatId, taskOf(schedule), finding.text);
    return updateSchedule(id, { ...begun, last: { ...finding, at: Date.now() } });
  }
  await updateSchedule(id, { ...begun, running: { chatId } });
  runnerOf(chatId).wake();
}

async function conclude(schedule: Schedule, chatId: string, runnerOf: RunnerOf): Promise<void> {
  const entries = await entriesAfter(chatId, 0);
  const finding = await outcomeOf(schedule, entries);
  const [before, used] = [spentToday(schedule), spentIn(entries)];
  const tells = isWorthTelling(schedule, finding);
  // A look that found nothing new leaves no chat behind, unless the user has written in it.
  const isKept = tells || !schedule.watch || entries.filter(({ type }) => type === 'user').length > 1;
  if (tells) await notify(chatId, taskOf(schedule), finding.text);
  if (tells && schedule.watch) await renameChat(chatId, finding.text);
  await closeTabOf(chatId);
  await updateSchedule(schedule.id, {
    running: undefined,
    last: { kind: finding.kind, text: finding.text, at: Date.now(), chatId: isKept ? chatId : undefined },
    value: finding.value ?? schedule.value,
    spent: { day: today(), tokens: before.tokens + used.tokens, dollars: before.dollars + used.dollars },
  });
  if (!isKept) await runnerOf(chatId).retire(() => deleteChat(chatId));
}

async function follow(
  schedule: Schedule,
  { chatId, told }: NonNullable<Schedule['running']>,
  runnerOf: RunnerOf,
): Promise<void> {
  // In this order, since a message leaves the queue as its chat begins to work.
  const isQueued = (await queuedMessages(chatId)).length > 0;
  const chat = await getChat(chatId);
  if (!chat) return closeTabOf(chatId).then(() => updateSchedule(schedule.id, { running: undefined }));
  if (chat.state === 'idle' && !(isQueued && chat.seq === 0)) return conclude(schedule, chatId, runnerOf);
  if (chat.state !== 'waiting' || told === chat.seq) return undefined;
  await notify(chatId, taskOf(schedule), t('Sidehand is waiting for your approval'));
  return updateSchedule(schedule.id, { running: { chatId, told: chat.seq } });
}

const isDue = ({ running, askedAt, paused, nextAt }: Schedule): boolean =>
  !running && (askedAt !== undefined || (!paused && nextAt <= Date.now()));

/** Resolves to whether there are any. */
export const tendSchedules = (runnerOf: RunnerOf): Promise<boolean> =>
  inTurn(async () => {
    for (const schedule of await knownSchedules())
      if (schedule.running) await follow(schedule, schedule.running, runnerOf);
    for (const schedule of await knownSchedules()) if (isDue(schedule)) await start(schedule, runnerOf);
    const all = await knownSchedules();
    const times = all.flatMap(({ paused, running, nextAt }) => (paused || running ? [] : nextAt));
    await setScheduleAlarm(times.length > 0 ? Math.min(...times) : undefined);
    return all.length > 0;
  });

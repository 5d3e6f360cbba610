import pLimit from 'p-limit';
import { ChatRunner } from '@/agent/runner';
import { haltedRuns, noteHalt } from '@/platform/halted-runs';
import { onceAfterBrowserStart, setResumeAlarm, stayAwakeFor } from '@/platform/lifetime';
import { finishedChats, markSeen, noteUnfinished } from '@/platform/panel/finished-runs';
import { serveLive } from '@/platform/panel/live-port';
import { showBadge } from '@/platform/panel/toolbar';
import { onScheduleAlarm, openChatsFromNotifications } from '@/platform/schedules';
import type { Live } from '@/schema/host';
import { chatsWithQueue } from '@/storage/chats/chats';
import { getChat, unfinishedChats } from '@/storage/queries';
import type { RunnerOf } from './handler';
import { createPorts } from './ports';
import { tendSchedules } from './schedules/tend';

const inTurn = pLimit(1);

/** Forgets the chats that have since been deleted, or have gone on to a message that waited. */
async function hasUnseenRun(): Promise<boolean> {
  let found = false;
  for (const id of await finishedChats()) {
    if ((await getChat(id))?.state === 'idle') found = true;
    else await markSeen(id);
  }
  return found;
}

/** One after another, so that an older state cannot overwrite a newer one. */
export function showStates(): void {
  inTurn(async () => {
    const chats = await unfinishedChats();
    const states = chats.map(({ state }) => state);
    await noteUnfinished(chats.map(({ id }) => id));
    await Promise.all([
      showBadge(states.filter((state) => state === 'waiting').length, await hasUnseenRun()),
      setResumeAlarm(states.includes('working')),
    ]);
  }).catch(console.error);
}

/**
 * `ready` settles once the runs that the last background left have been resumed, or paused after a browser restart.
 * If storage kept that from happening, the next call tries again.
 */
export function startRunners(prepared: Promise<unknown>): { runnerOf: RunnerOf; ready(): Promise<void> } {
  const ports = createPorts(onStateChange, runnerOf);
  const runners = new Map<string, ChatRunner>();
  let recovery: Promise<void> | undefined;
  const publish = serveLive((chatId) => {
    void ready();
    return runnerOf(chatId).live;
  });

  onScheduleAlarm(() => void ready().then(onStateChange));
  openChatsFromNotifications();

  function onStateChange(): void {
    showStates();
    // A watch that had nothing to tell has deleted its chat since, and must leave no badge.
    stayAwakeFor(ready().then(() => tendSchedules(runnerOf)))
      .then((hasAny) => hasAny && showStates())
      .catch(console.error);
  }

  function onLive(chatId: string, { halted }: Live): void {
    noteHalt(chatId, halted);
    publish(chatId);
  }

  function runnerOf(chatId: string): ChatRunner {
    const runner = runners.get(chatId) ?? new ChatRunner(chatId, ports, { onLive, onBusy: stayAwakeFor });
    runners.set(chatId, runner);
    return runner;
  }

  async function recover(): Promise<void> {
    await prepared;
    const halted = await haltedRuns();
    for (const [id, message] of halted) runnerOf(id).stayHalted(message);
    await onceAfterBrowserStart(async () => {
      await Promise.all((await unfinishedChats()).map(({ id }) => runnerOf(id).pauseAfterRestart()));
    });
    // A chat that waits for one sub-agent's approval may have other work.
    const unfinished = (await unfinishedChats()).map(({ id }) => id);
    for (const id of [...unfinished, ...(await chatsWithQueue())]) if (!halted.has(id)) runnerOf(id).wake();
    onStateChange();
  }

  function ready(): Promise<void> {
    // Commands are still taken if storage fails here: each then reports the cause itself.
    recovery ??= recover().catch((error: unknown) => {
      recovery = undefined;
      console.error(error);
    });
    return recovery;
  }

  return { runnerOf, ready };
}

import pLimit from 'p-limit';
import { Lanes } from '@/lib/lanes';
import { t } from '@/lib/words';
import { grantsFromAnswer } from '@/permissions/answers';
import type { CommandOf } from '@/schema/commands';
import type { Live } from '@/schema/host';
import { openCalls, openOnAnyBranch, roleOf } from '@/schema/journal/calls';
import type { Journal } from '@/schema/journal/chat';
import type { Ending, Entry } from '@/schema/journal/entries';
import { isResumable, isUnfinished, needsModel, openQuestion } from '@/schema/journal/run-state';
import { endRun, stopRun } from './end-run';
import { runJob } from './jobs/run-job';
import { advance } from './loop';
import { cancelRemoteTasks } from './remote-tasks';
import type { Ports, Run } from './run';
import { openingOf } from './sub-agents';
import { delegatedCalls, threadOf, threadsUnder } from './threads';
import { undoCall } from './undo';

export interface Observer {
  onLive(chatId: string, live: Live): void;
  /** Given each stretch of work, so that the background can stay awake for it. */
  onBusy(work: Promise<void>): void;
}

const OWN_LANE = '';

/**
 * The one writer of one chat. The chat has a loop, and so has each sub-agent at work.
 * The user's commands take turns, so two windows cannot both answer a card or continue a run.
 */
export class ChatRunner {
  private journal?: Promise<Journal>;
  private readonly lanes: Lanes;
  private readonly commands = pLimit(1);
  // In a line of their own, so that a slow page cannot hold up Stop.
  private readonly undoings = pLimit(1);
  live: Live = {};

  constructor(
    private readonly chatId: string,
    private readonly ports: Ports,
    private readonly observer: Observer,
  ) {
    this.lanes = new Lanes((work) => observer.onBusy(work));
  }

  /** Does whatever the journal and the queue call for. Safe at any time. */
  wake(): void {
    this.lanes.wake(OWN_LANE, (signal) => this.work(signal));
  }

  /** Shows a halt that an earlier background could not store, and leaves the run at rest. */
  stayHalted(message: string): void {
    this.show({ halted: message });
  }

  pauseAfterRestart(): Promise<void> {
    return this.inTurn((journal) => {
      const message = t('The browser closed before this was finished.');
      // A slash command has no model to go on with, and is quickly typed again.
      const hasProgress = openCalls(journal.path()).some(({ progress }) => progress);
      const ending: Ending =
        hasProgress || needsModel(journal.path())
          ? { outcome: 'paused', cause: 'restart', message }
          : { outcome: 'stopped' };
      return endRun(journal, this.ports.builtInTools, ending);
    });
  }

  stop(): Promise<void> {
    return this.inTurn(async (journal) => {
      await this.lanes
        .halt(() => stopRun(journal, this.ports, this.live.draft))
        .then(
          () => this.wake(),
          (error: unknown) => this.fail(error),
        );
    });
  }

  /** Runs `action`, such as deleting the chat, while no loop can append. */
  retire(action: () => Promise<void>): Promise<void> {
    return this.inTurn(() =>
      this.lanes.halt(() =>
        action().finally(() => {
          this.journal = undefined;
        }),
      ),
    );
  }

  /** As `retire`, for deleting the chat. Gives the remote agents whose tasks could not be cancelled first. */
  async remove(action: () => Promise<void>): Promise<string[] | undefined> {
    let leftRunning: string[] | undefined;
    await this.retire(async () => {
      leftRunning = await cancelRemoteTasks(this.ports, openOnAnyBranch((await this.open()).all()));
      await action();
    });
    return leftRunning;
  }

  continue(): Promise<void> {
    return this.atRest(isResumable, (journal) => journal.append([{ type: 'continue' }]));
  }

  async showBranch(entryId: string): Promise<void> {
    if (isUnfinished((await this.open()).path())) throw new Error(t('Stop the run before you switch versions.'));
    await this.atRest(
      (last) => last?.type === 'end',
      (journal) => journal.showBranch(entryId),
    );
  }

  answer(answer: CommandOf<'answer'>): Promise<void> {
    return this.inTurn(async (journal) => {
      const threads = delegatedCalls(journal.path()).map(({ call }) => threadOf(journal, call.id));
      const asker = [journal, ...threads].find((each) => openQuestion(each.path())?.id === answer.questionId);
      const question = asker && openQuestion(asker.path());
      if (!asker || !question?.choices.includes(answer.choice)) return;
      const { store } = this.ports;
      const { choice, except } = answer;
      const allowed = question.asked.filter(({ callId }) => !except?.includes(callId));
      await store.addGrants(grantsFromAnswer(answer, allowed, await store.rules()));
      await asker.append([{ type: 'answer', questionId: question.id, choice, ...(except && { except }) }]);
      this.wakeSubAgents(journal);
      this.wake();
    });
  }

  undo(callId: string): Promise<void> {
    return this.undoings(async () => {
      const journal = await this.open();
      await undoCall(this.ports, [journal.path(), ...threadsUnder(journal.path(), journal)].flat(), callId);
    });
  }

  private open(): Promise<Journal> {
    this.journal ??= this.ports.store.openJournal(this.chatId).catch((error: unknown) => {
      this.journal = undefined;
      throw error;
    });
    return this.journal;
  }

  private inTurn(command: (journal: Journal) => Promise<void>): Promise<void> {
    return this.commands(async () => command(await this.open()));
  }

  /** Changes a chat whose run has ended in the way that `fits`. */
  private atRest(
    fits: (last: Entry | undefined) => boolean,
    change: (journal: Journal) => Promise<void>,
  ): Promise<void> {
    return this.inTurn(async (journal) => {
      const last = journal.path().at(-1);
      // The loop may be about to take a queued message, and must not be overtaken.
      if (fits(last))
        await this.lanes.halt(async () => void (journal.path().at(-1) === last && (await change(journal))));
      this.wake();
    });
  }

  private show(live: Live): void {
    this.live = live;
    this.observer.onLive(this.chatId, live);
  }

  private runOf(journal: Journal, signal: AbortSignal, parent?: Run['parent']): Run {
    const { store, toolsFor } = this.ports;
    const run: Run = {
      ...this.ports,
      journal,
      signal,
      parent,
      tools: async () => toolsFor(await store.settings(), parent?.role),
      // A sub-agent's text is not the chat's answer, so it is not streamed.
      show: (live) => (parent && live.draft) || this.show(live),
      wake: () => this.wakeSubAgents(journal),
      runJob: (open, permit) => runJob(run, open, permit),
    };
    return run;
  }

  private async work(signal: AbortSignal): Promise<void> {
    if (!this.live.waitingFor) this.show({});
    try {
      const journal = await this.open();
      this.wakeSubAgents(journal);
      await advance(this.runOf(journal, signal));
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  private wakeSubAgents(chat: Journal): void {
    for (const open of delegatedCalls(chat.path())) {
      const journal = threadOf(chat, open.call.id);
      this.lanes.wake(open.call.id, async (signal) => {
        try {
          const before = journal.path();
          await journal.append(openingOf(chat.path(), open, before));
          await advance(this.runOf(journal, signal, { path: chat.path, role: roleOf(open) }));
          if (journal.path() !== before) this.wake();
        } catch (error) {
          if (!signal.aborted) this.fail(error);
        }
      });
    }
  }

  private fail(error: unknown): void {
    const storageProblem = this.ports.store.explain(error);
    const message =
      storageProblem ??
      t('Sidehand ran into a fault of its own ({error}). Nothing is lost: try again.', { error: String(error) });
    const ending: Ending = { outcome: 'failed', cause: storageProblem ? 'storage' : 'bug', message };
    const record = async (): Promise<void> => {
      const journal = await this.open();
      if (!isUnfinished(journal.path())) throw error;
      await endRun(journal, this.ports.builtInTools, ending);
    };
    // If storage cannot even record the failure, the panel is told directly.
    this.observer.onBusy(this.commands(() => this.lanes.halt(record)).catch(() => this.show({ halted: message })));
  }
}

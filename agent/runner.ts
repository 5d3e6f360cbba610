import { grantsFromAnswer } from '@/permissions/answers';
import type { Journal } from '@/schema/chat';
import type { CommandOf } from '@/schema/commands';
import type { Ending } from '@/schema/entries';
import type { Live } from '@/schema/host';
import { cutShort } from './cut-short';
import { advance } from './loop';
import { needsModel, openQuestion } from './path';
import type { World } from './run';
import { undoCall } from './undo';

export interface Observer {
  onLive(chatId: string, live: Live): void;
  /** Given each stretch of work, so that the background can stay awake for it. */
  onBusy(work: Promise<void>): void;
}

const RESTARTED: Ending = {
  outcome: 'paused',
  cause: 'restart',
  message: 'The browser closed before this was finished.',
};

/**
 * The one writer of one chat.
 * - At most one loop runs, and a wake during it makes it look again before it rests.
 * - The user's commands take turns, so two windows cannot both answer a card or continue a run.
 */
export class ChatRunner {
  private journal?: Promise<Journal>;
  private loop?: { stop: AbortController; again: boolean; done: Promise<void> };
  private turn: Promise<unknown> = Promise.resolve();
  private undoing: Promise<unknown> = Promise.resolve();
  private stopping = false;
  live: Live = {};

  constructor(
    private readonly chatId: string,
    private readonly world: World,
    private readonly observer: Observer,
  ) {}

  /** Does whatever the journal and the queue call for. Safe at any time. */
  wake(): void {
    if (this.stopping) return;
    if (this.loop) {
      this.loop.again = true;
      return;
    }
    const loop = { stop: new AbortController(), again: true, done: Promise.resolve() };
    this.loop = loop;
    loop.done = this.work(loop);
    this.observer.onBusy(loop.done);
  }

  pauseAfterRestart(): Promise<void> {
    return this.inTurn((journal) => {
      // A slash command has no model to go on with, and is quickly typed again.
      const ending: Ending = needsModel(journal.path()) ? RESTARTED : { outcome: 'stopped' };
      return journal.append(cutShort(journal.path(), this.world.tools, ending));
    });
  }

  stop(): Promise<void> {
    return this.inTurn(async (journal) => {
      await this.halt(() =>
        journal.append(cutShort(journal.path(), this.world.tools, { outcome: 'stopped' }, this.live.draft)),
      );
      this.wake();
    });
  }

  /** Runs `action`, such as deleting the chat, while no loop can append. */
  retire(action: () => Promise<void>): Promise<void> {
    return this.inTurn(() =>
      this.halt(() =>
        action().finally(() => {
          this.journal = undefined;
        }),
      ),
    );
  }

  continue(): Promise<void> {
    return this.inTurn(async (journal) => {
      // The loop may be about to take a queued message, and must not be overtaken.
      const last = journal.path().at(-1);
      if (last?.type === 'end' && (last.outcome === 'paused' || last.outcome === 'failed')) {
        await this.halt(() => journal.append(journal.path().at(-1) === last ? [{ type: 'continue' }] : []));
      }
      this.wake();
    });
  }

  answer(answer: CommandOf<'answer'>): Promise<void> {
    return this.inTurn(async (journal) => {
      const question = openQuestion(journal.path());
      if (question?.id !== answer.questionId || !question.choices.includes(answer.choice)) return;
      const { store } = this.world;
      await store.addGrants(grantsFromAnswer(answer, question.asked, await store.rules()));
      await journal.append([{ type: 'answer', questionId: question.id, choice: answer.choice }]);
      this.wake();
    });
  }

  undo(callId: string): Promise<void> {
    // In a line of its own, so that a slow page cannot hold up Stop.
    const done = this.undoing.then(async () => undoCall(this.world, (await this.open()).path(), callId));
    this.undoing = done.catch(() => {});
    return done;
  }

  private open(): Promise<Journal> {
    this.journal ??= this.world.store.openJournal(this.chatId).catch((error: unknown) => {
      this.journal = undefined;
      throw error;
    });
    return this.journal;
  }

  private inTurn(command: (journal: Journal) => Promise<void>): Promise<void> {
    const result = this.turn.then(async () => command(await this.open()));
    this.turn = result.catch(() => {});
    return result;
  }

  private async halt(then: () => Promise<void>): Promise<void> {
    this.stopping = true;
    try {
      this.loop?.stop.abort();
      await this.loop?.done;
      await then();
    } finally {
      this.stopping = false;
    }
  }

  private show(live: Live): void {
    this.live = live;
    this.observer.onLive(this.chatId, live);
  }

  private async work(loop: { stop: AbortController; again: boolean }): Promise<void> {
    const { signal } = loop.stop;
    this.show({});
    try {
      const journal = await this.open();
      while (loop.again) {
        loop.again = false;
        await advance({ ...this.world, journal, signal, show: (live) => this.show(live) });
      }
    } catch (error) {
      if (!signal.aborted) await this.fail(error);
    } finally {
      this.loop = undefined;
    }
  }

  private async fail(error: unknown): Promise<void> {
    const storageProblem = this.world.store.explain(error);
    const message =
      storageProblem ?? `Sidehand ran into a fault of its own (${String(error)}). Nothing is lost: try again.`;
    try {
      const journal = await this.open();
      const facts = cutShort(journal.path(), this.world.tools, {
        outcome: 'failed',
        cause: storageProblem ? 'storage' : 'bug',
        message,
      });
      if (facts.length > 0) return await journal.append(facts);
    } catch {
      // Storage cannot even record the failure, so the panel is told directly.
    }
    this.show({ halted: message });
  }
}

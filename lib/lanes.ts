interface Loop {
  again: boolean;
  done: Promise<void>;
}

/** Loops by name. At most one of a name runs, and a wake during it makes it look again before it rests. */
export class Loops {
  private readonly running = new Map<string, Loop>();
  private stop = new AbortController();

  /** `onBusy` is given each stretch of work. */
  constructor(private readonly onBusy: (work: Promise<void>) => void) {}

  /** `work` must not reject. */
  wake(name: string, work: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.stop;
    if (signal.aborted) return;
    const known = this.running.get(name);
    const loop = known ?? { again: true, done: Promise.resolve() };
    loop.again = true;
    if (known) return;
    this.running.set(name, loop);
    loop.done = (async () => {
      while (loop.again && !signal.aborted) {
        loop.again = false;
        await work(signal);
      }
      this.running.delete(name);
    })();
    this.onBusy(loop.done);
  }

  /** Ends every loop, and lets none start until `then` has settled. */
  async halt(then: () => Promise<void>): Promise<void> {
    this.stop.abort();
    try {
      await Promise.all([...this.running.values()].map(({ done }) => done));
      await then();
    } finally {
      this.stop = new AbortController();
    }
  }
}

interface Lane {
  again: boolean;
  done: Promise<void>;
}

/** Work in named lanes. A lane runs one piece at a time, and a wake during it makes it look again before it rests. */
export class Lanes {
  private readonly running = new Map<string, Lane>();
  private stop = new AbortController();

  /** `onBusy` is given each stretch of work. */
  constructor(private readonly onBusy: (work: Promise<void>) => void) {}

  /** `work` must not reject. */
  wake(name: string, work: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.stop;
    if (signal.aborted) return;
    const known = this.running.get(name);
    const lane = known ?? { again: true, done: Promise.resolve() };
    lane.again = true;
    if (known) return;
    this.running.set(name, lane);
    lane.done = (async () => {
      while (lane.again && !signal.aborted) {
        lane.again = false;
        await work(signal);
      }
      this.running.delete(name);
    })();
    this.onBusy(lane.done);
  }

  /** Ends the work in every lane, and lets none start until `then` has settled. */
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

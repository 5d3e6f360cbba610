// Has the model fill the rows' columns, a few rows at once, within the run's budget.
import { overBudget } from '@/agent/limits';
import type { Run } from '@/agent/run';
import { threadsUnder } from '@/agent/threads';
import { t } from '@/lib/words';
import type { Job, RowNews } from '@/schema/jobs/job';
import type { JobPlan } from '@/schema/jobs/plan';
import type { Fault, Usage } from '@/schema/model';
import { extractRow } from './extract';
import { Paused } from './paused';

const AT_ONCE = 4;
const REQUESTS_IN_AN_ENTRY = 25;
/** These are about one row's text. Any other would fail every row. */
const ROWS_OWN: Fault['kind'][] = ['overflow', 'refused', 'output_limit', 'empty'];

const sum = (usages: Usage[]): Usage => {
  const of = (name: keyof Usage): number | undefined =>
    usages.some((usage) => usage[name] !== undefined)
      ? usages.reduce((all, usage) => all + (usage[name] ?? 0), 0)
      : undefined;
  return { input: of('input'), cached: of('cached'), output: of('output'), dollars: of('dollars') };
};

export class Judging {
  private readonly underWay = new Set<Promise<void>>();
  private usages: Usage[] = [];
  private trouble?: { cause: unknown };

  constructor(
    private readonly run: Run,
    private readonly job: Job,
    private readonly plan: JobPlan,
    private readonly settle: (news: RowNews) => Promise<unknown>,
  ) {}

  /** Settles once another request may be made. Throws whatever keeps the job from going on. */
  async room(): Promise<void> {
    while (this.underWay.size >= AT_ONCE) await Promise.race(this.underWay);
    if (this.trouble) throw this.trouble.cause;
    if (this.usages.length >= REQUESTS_IN_AN_ENTRY) await this.record();
    const { journal } = this.run;
    const ending =
      this.plan.extract.length > 0 &&
      overBudget(journal.path(), threadsUnder(journal.path(), journal), sum(this.usages));
    if (ending && ending.cause !== 'steps') throw new Paused(ending);
  }

  start({ index, material }: Job['unjudged'][number]): void {
    const work: Promise<void> = this.judge(index, material)
      .catch((cause: unknown) => {
        this.trouble ??= { cause };
      })
      .finally(() => this.underWay.delete(work));
    this.underWay.add(work);
  }

  /** Waits for the requests under way, and records what all have cost. */
  async finish(): Promise<void> {
    await Promise.all(this.underWay);
    if (this.usages.length > 0 && !this.run.signal.aborted) await this.record();
    if (this.trouble) throw this.trouble.cause;
  }

  private record(): Promise<void> {
    const usage = sum(this.usages);
    this.usages = [];
    return this.run.journal.append([{ type: 'progress', callId: this.job.callId, data: this.job.table.name, usage }]);
  }

  private async judge(index: number, material: string): Promise<void> {
    const { store, journal, connect } = this.run;
    const model = await store.chatModel(journal.chatId);
    if (!model) {
      const message = t('This job needs a model. Set one up or choose one, then try again.');
      throw new Paused({ outcome: 'failed', cause: 'model', fault: 'no_model', message });
    }
    const client = await connect(model);
    const { cells, fault } = await extractRow(this.run, client, this.plan.extract, material, (usage) =>
      this.usages.push(usage),
    );
    if (fault && !ROWS_OWN.includes(fault.kind))
      throw new Paused({ outcome: 'failed', cause: 'model', fault: fault.kind, message: fault.message });
    // Its steps are done, and must not be taken for failed and be repeated.
    const status = cells || this.plan.steps.length > 0 ? 'done' : 'failed';
    const note = cells
      ? undefined
      : (fault?.message ?? t('The model’s answer did not fit the columns, which are left empty.'));
    await this.settle({ index, status, note, extracted: cells });
  }
}

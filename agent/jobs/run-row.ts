// One row's steps are replayed as a recipe's are, through the one call path. Their entries last only as long as the row.
import { advance } from '@/agent/loop';
import type { Run } from '@/agent/run';
import type { Tool } from '@/agent/tool';
import { covers, siteLabel } from '@/permissions/sites';
import type { RowStatus } from '@/schema/jobs/job';
import type { JobPlan } from '@/schema/jobs/plan';
import type { Entry, Fact } from '@/schema/journal/entries';
import { lastOf } from '@/schema/journal/path';
import { openQuestion } from '@/schema/journal/run-state';
import { changesThings } from '@/schema/levels';
import { shortId } from '@/schema/names';
import type { Reach, Reason, Source } from '@/schema/policy';
import { filledIn } from './fill';

export interface RowOutcome {
  status: RowStatus;
  /** Why it is not done, for the user and the model alike. */
  note?: string;
  /** Set if it met something that the card did not list, which ends the job. */
  stops?: boolean;
  results: unknown[];
  sources: Source[];
}

export interface RowWork {
  callId: string;
  plan: JobPlan;
  tools: Tool[];
  index: number;
  /** The job's own tab, if it opens pages. */
  tabId?: number;
  /** Must have settled before anything may be changed. */
  beforeChange(): Promise<unknown>;
}

const ENDS_THE_JOB = ['denied', 'several_match', 'no_access', 'no_tab', 'tab_in_use', 'tool_changed', 'unknown_tool'];

/** The card has answered every question about its own sites, though it cannot stand in for the browser's permission. */
function beyond({ sites, steps }: JobPlan, { site, sends, definition }: Reach, reasons: Reason[]): Reason[] {
  const touched = site && definition ? [site] : [...(site ? [site] : []), ...(sends?.to ?? [])];
  const other = touched.find((each) => !sites.some((known) => known === each || covers(known, each)));
  if (other) return [{ kind: 'site', site: other }];
  if (definition && !steps.some((step) => step.definition === definition)) return [{ kind: 'dangerous' }];
  return reasons.filter(({ kind }) => kind === 'browser');
}

function unlisted(reason: Reason | undefined): string {
  if (reason?.kind === 'site')
    return `It would have used ${siteLabel(reason.site)}, which the job's card did not list.`;
  return reason?.kind === 'browser' ? 'The browser gives no access to its site.' : 'Its tool has changed.';
}

function outcomeOf(entries: Entry[]): Omit<RowOutcome, 'results' | 'sources'> {
  const question = openQuestion(entries);
  if (question) {
    const hasBegun = entries.some((entry) => entry.type === 'started' && changesThings(entry.level));
    return { status: hasBegun ? 'failed' : 'not tried', note: unlisted(question.asked[0]?.reasons[0]), stops: true };
  }
  const { envelope, forUser } = lastOf(entries, 'result') ?? {};
  if (envelope?.ok !== false) return { status: 'done' };
  const { code, message } = envelope.error;
  const note = forUser ?? message.split('\n')[0];
  return {
    status: code === 'outcome_unknown' ? 'outcome unknown' : 'failed',
    note,
    stops: ENDS_THE_JOB.includes(code),
  };
}

export async function runRow(
  run: Run,
  { callId, plan, tools, index, tabId, beforeChange }: RowWork,
): Promise<RowOutcome> {
  const chat = run.journal;
  let entries: Entry[] = [];
  async function append(facts: Fact[]): Promise<void> {
    if (facts.some((fact) => fact.type === 'started' && changesThings(fact.level))) await beforeChange();
    const place = { chatId: chat.chatId, parentId: null, thread: callId, time: run.now() };
    const from = (entries.at(-1) ?? chat.path().at(-1))?.seq ?? 0;
    entries = [...entries, ...facts.map((fact, at) => ({ ...fact, ...place, id: shortId(), seq: from + at + 1 }))];
  }
  const toolOf = (name: string): Tool | undefined => tools.find((tool) => tool.name === name);
  const steps = plan.steps.map((step) => ({
    ...step,
    arguments: filledIn(step.arguments, toolOf(step.tool), plan.columns, plan.rows[index] ?? []),
  }));
  const tab = tabId === undefined ? undefined : { id: tabId };
  const recipe = { name: '', steps, handsOver: false };
  await append([{ type: 'user', text: '', attachments: [], localTime: '', language: '', tab, recipe }]);

  // A job is one call against the limits, but it waits for a service that others use too.
  async function takeRate(name: string, perMinute: number): Promise<undefined> {
    const isShared = plan.steps.some((step) => step.tool === name && step.callsService);
    const wait = isShared ? await run.store.takeRate(name, perMinute, run.now()) : undefined;
    return wait === undefined ? undefined : run.sleep(wait, run.signal).then(() => takeRate(name, perMinute));
  }
  await advance({
    ...run,
    journal: { ...chat, path: () => entries, append },
    parent: { path: chat.path, role: undefined },
    store: { ...run.store, takeRate, keep: async () => {} },
    tools: async () => tools,
    beyondJob: (reach, reasons) => beyond(plan, reach, reasons),
  });
  const results = entries.filter((entry) => entry.type === 'result');
  return {
    ...outcomeOf(entries),
    results: results.flatMap(({ envelope }) => (envelope.ok ? [envelope.result] : [])),
    sources: [
      ...entries.flatMap((entry) => (entry.type === 'started' && entry.reach.source) || []),
      ...results.flatMap(({ sources }) => sources),
    ],
  };
}

// Works out all that a job would do, so that one card can show it.
import { parseArguments } from '@/agent/calls/arguments';
import { ownCall } from '@/agent/calls/own-call';
import { permitFor } from '@/agent/calls/permit';
import type { Run } from '@/agent/run';
import type { ReachContext, Tool } from '@/agent/tool';
import { JOB_TOOL, MOST_JOB_ROWS } from '@/schema/jobs/job';
import type { JobPlan, JobRequest } from '@/schema/jobs/plan';
import { ACT_TOOL, DELEGATE_TOOL, PLAN_TOOL } from '@/schema/names';
import type { Reach } from '@/schema/policy';
import { SCHEDULE_TOOL } from '@/schema/schedules/words';
import { QUERY_TIMEOUT_MS } from '@/schema/tables/jobs';
import { TABLE_NAMES } from '@/schema/tables/names';
import type { QueryResult } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { estimateOf } from './extract';
import { filledIn } from './fill';

const MOST_CHARACTERS = 4_000_000;
const MOST_SITES = 500;
const NOT_AS_A_STEP = [JOB_TOOL, DELEGATE_TOOL, PLAN_TOOL, SCHEDULE_TOOL];

type Step = JobPlan['steps'][number];

const refusal = (message: string): ToolError => new ToolError('invalid_arguments', `Nothing ran. ${message}`);

async function rowsOf(run: Run, sql: string): Promise<QueryResult & Pick<JobPlan, 'sources'>> {
  const sources: JobPlan['sources'] = [];
  const signal = AbortSignal.any([run.signal, AbortSignal.timeout(QUERY_TIMEOUT_MS)]);
  const call = { chatId: run.journal.chatId, callId: '', reach: {}, signal, onSource: sources.push.bind(sources) };
  const { note = '', ...result } = await run.browser.bind(permitFor(run.store, JOB_TOOL, call)).tables.query(sql);
  if (result.total === 0) throw refusal(`The query gives no rows. ${note}`.trim());
  if (result.total > MOST_JOB_ROWS || JSON.stringify(result.rows).length > MOST_CHARACTERS) {
    const message = `Nothing ran. A job takes at most ${MOST_JOB_ROWS} rows and ${MOST_CHARACTERS} characters. Select fewer.`;
    throw new ToolError('too_large', message);
  }
  return { ...result, sources };
}

/** The arguments of each row that gives valid ones. Any other row fails in its turn. */
function inputsOf(tool: Tool, args: Step['arguments'], { columns, rows }: QueryResult, number: number): unknown[] {
  const parsed = rows.map((row) => parseArguments(ownCall(tool.name, filledIn(args, tool, columns, row)), tool.input));
  const inputs = parsed.flatMap((each) => (each.ok ? [each.value] : []));
  const [first] = parsed;
  if (inputs.length > 0 || !first || first.ok) return inputs;
  throw new ToolError(first.error.code, `Step ${number}: ${first.error.message}`, { issues: first.error.issues });
}

/** Only an address can lead each row to a site of its own. */
async function reachesOf(tool: Tool, inputs: unknown[], context: ReachContext): Promise<Reach[]> {
  const varies = Object.values(tool.argumentKinds ?? {}).some((kind) => kind === 'address' || kind === 'destination');
  const reaches: Reach[] = [];
  let failure: unknown;
  for (const input of inputs) {
    try {
      reaches.push(await tool.reach(input, context));
      if (!varies) break;
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      failure ??= error;
    }
  }
  if (reaches.length === 0) throw failure;
  return reaches;
}

export async function reachOfJob(run: Run, request: JobRequest, tools: Tool[], context: ReachContext): Promise<Reach> {
  const extract = Object.entries(request.extract ?? {}).map(([column, asks]) => ({ column, asks }));
  if (!request.steps?.length && extract.length === 0) throw refusal('Give steps, extract or both.');
  const { total, ...table } = await rowsOf(run, request.sql);
  const steps: Step[] = [];
  const sites = new Set<string>();
  let tab: Reach['tab'];
  let hasOpened = false;

  for (const [index, { tool: name, args = {} }] of (request.steps ?? []).entries()) {
    // Some models put their own prefix before a tool's name.
    const tool = tools.find((each) => each.name === name.replace(/^functions\./, ''));
    if (!tool || NOT_AS_A_STEP.includes(tool.name) || context.settings.toolsOff.includes(tool.name))
      throw refusal(`Step ${index + 1}: ${name} cannot be a step.`);
    const inputs = inputsOf(tool, args, { ...table, total }, index + 1);
    if (tool.name === ACT_TOOL && (inputs[0] as { actions: { ref?: number }[] }).actions.some(({ ref }) => ref))
      throw refusal(`Step ${index + 1}: a ref holds for one page alone. Give each action a name.`);
    const step: Step = { tool: tool.name, title: tool.title, arguments: args };
    const meant = tool.touches?.(inputs[0] as object).tab;
    if (meant === undefined || tool.movesTo) {
      const reaches = await reachesOf(tool, inputs, context);
      for (const { site, sends } of reaches) for (const each of site ? [site] : (sends?.to ?? [])) sites.add(each);
      const [{ definition, site, sends } = {}] = reaches;
      steps.push({
        ...step,
        definition,
        callsService: (sends && !site) || undefined,
        inOwnTab: meant === 'new' || undefined,
      });
      hasOpened ||= tool.movesTo !== undefined;
    } else if (meant === 'current' && hasOpened) steps.push(step);
    else {
      const { site = '', tab: used } = await context.reachOfTab(typeof meant === 'number' ? meant : undefined);
      sites.add(site);
      tab ??= used;
      steps.push({ ...step, arguments: { ...args, tab: used?.id } });
    }
  }
  if (sites.size > MOST_SITES)
    throw new ToolError('too_large', `Nothing ran. A job can use at most ${MOST_SITES} sites.`);

  const plan = { ...table, steps, sites: [...sites], extract, into: request.into || 'job' };
  const job: JobPlan = { ...plan, estimate: estimateOf(plan, run.journal.path()) };
  // Its text tells this job from another, should its outcome become unknown.
  const sends = { to: job.sites, text: JSON.stringify(request) };
  return { job, tab, source: TABLE_NAMES, ...(sites.size > 0 && { sends }) };
}

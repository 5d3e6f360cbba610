// Finds what a call's actions mean, in all of a tab's frames.
import { t } from '@/lib/words';
import { covers } from '@/permissions/sites';
import { siteOfFrame, sitesOfFrames } from '@/platform/frames';
import type { Action, Attempt, Step } from '@/schema/acting/acting';
import { isAimed, isFoundLate } from '@/schema/acting/aim';
import { Inspection } from '@/schema/acting/script';
import { ToolError } from '@/schema/tool-error';
import { ask, install } from './script';

type Answer = Inspection & { frameId: number; site: string };
type Failure = NonNullable<Attempt['failure']>;

interface Found {
  steps: Step[];
  /** Of the frame that the steps are in. */
  site?: string;
  /** Why the first pending step is so. It tells of the page, so the model may hear it only once the call is allowed. */
  obstacle?: Failure & { fits?: number };
  frameIds: number[];
}

/** A name is looked for on the page's own site, and in the frames of others that this chat has read. */
async function askFrames(
  chatId: string,
  tabId: number,
  actions: Action[],
  isDenied: (site: string) => Promise<boolean>,
): Promise<Answer[]> {
  const sites = await sitesOfFrames(tabId);
  const isOwn = (site: string): boolean => covers(sites.get(0) ?? '', site);
  const hasName = actions.some(({ name }) => name !== undefined);
  async function one([frameId, expected]: [number, string]): Promise<Answer[]> {
    if (await isDenied(expected)) return [];
    const inspect = (): Promise<Inspection | null | undefined> =>
      ask({ tabId, frameId }, { type: 'inspect', chatId, actions }, Inspection);
    let found = await inspect();
    if (found === null && (frameId === 0 ? actions.some(isFoundLate) : hasName && isOwn(expected)))
      found = await install({ tabId, frameId }).then(inspect);
    const site = found && siteOfFrame(found, expected);
    return found && site && (found.listed || isOwn(site)) ? [{ ...found, frameId, site }] : [];
  }
  const top = (await Promise.all([...sites].filter(([id]) => id === 0).map(one))).flat();
  if (!hasName && actions.every(({ ref }, index) => ref === undefined || top[0]?.targets[index])) return top;
  return [...top, ...(await Promise.all([...sites].filter(([id]) => id !== 0).map(one))).flat()];
}

function noMatch(name: string, fits: number): Found['obstacle'] {
  if (fits === 0) {
    const forUser = t('The page has no control called “{name}”.', { name });
    return { code: 'no_match', fits, forUser, message: `Nothing that is shown is called ${JSON.stringify(name)}.` };
  }
  const forUser = t('The page has {count} controls called “{name}”.', { count: fits, name });
  return {
    code: 'several_match',
    fits,
    forUser,
    message: `${fits} things are called ${JSON.stringify(name)}. Give a ref.`,
  };
}

function unknownRef({ ref }: Action): Failure {
  const what = ref === undefined ? 'No control is known' : `There is no [${ref}]`;
  return { code: 'stale_ref', message: `${what} in the page that this tab now shows. Read it with view "controls".` };
}

/** The frames that have what the action at this place means, each as often as it has it. */
const holdersOf = (index: number, answers: Answer[]): Answer[] =>
  answers.flatMap((answer) => {
    const target = answer.targets[index];
    return Array<Answer>(target && 'fits' in target ? target.fits : Number(target !== null)).fill(answer);
  });

export async function findSteps(
  chatId: string,
  tabId: number,
  actions: Action[],
  isDenied: (site: string) => Promise<boolean>,
): Promise<Found> {
  const answers = await askFrames(chatId, tabId, actions, isDenied);
  const found: Found = { steps: [], frameIds: answers.map(({ frameId }) => frameId) };
  // A key or a scroll that is aimed at nothing stays in the frame of its neighbours.
  let frame = holdersOf(actions.findIndex(isAimed), actions.some(isAimed) ? answers : [])[0] ?? answers[0];

  function stepOf(action: Action, index: number): Step | Failure {
    const holders = isAimed(action) ? holdersOf(index, answers) : [frame];
    if (action.name !== undefined && holders.length !== 1) {
      const miss = answers.map(({ targets }) => targets[index]).find((target) => target && 'fits' in target);
      return noMatch(miss && 'fits' in miss ? miss.name : action.name, holders.length) as Failure;
    }
    frame = holders[0];
    const place = { action, frameId: frame?.frameId ?? 0, document: frame?.document };
    const target = frame?.targets[index];
    if (action.do === 'scroll' && !isAimed(action)) return place;
    if (!target || 'fits' in target) return unknownRef(action);
    if ('code' in target) return target;
    if (found.site && found.site !== frame?.site)
      return { code: 'mixed_sites', message: 'These are in frames from different sites. Make one call for each.' };
    found.site = frame?.site;
    return { ...place, target };
  }

  for (const [index, action] of actions.entries()) {
    // What comes after a link or a submit belongs to the next page, even if this one has the like.
    if (isFoundLate(action) && found.steps.at(-1)?.target?.leadsTo) break;
    const step = stepOf(action, index);
    if (!('code' in step)) found.steps.push(step);
    else if (!isFoundLate(action) || step.code === 'invalid_arguments')
      throw new ToolError(step.code, `Nothing was done. ${step.message}`, { retryable: step.code === 'stale_ref' });
    else {
      found.obstacle = step;
      break;
    }
  }
  found.steps.push(...actions.slice(found.steps.length).map((action) => ({ action, frameId: 0, pending: true })));
  return found;
}

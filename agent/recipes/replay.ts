// Runs a pipeline one call at a time. Where it stands follows from the journal, so it survives the worker's death.

import { ownCall } from '@/agent/calls/own-call';
import { ownTab } from '@/agent/calls/reach-context';
import type { Run } from '@/agent/run';
import { t } from '@/lib/words';
import { covers, siteLabel, siteOf } from '@/permissions/sites';
import type { Action } from '@/schema/acting/acting';
import type { Fact } from '@/schema/journal/entries';
import { lastOf, type Step, since, stepsIn } from '@/schema/journal/path';
import { ACT_TOOL } from '@/schema/names';
import type { NamedAction } from '@/schema/recipes/recipes';

const TAKE_OVER = 'Do the rest of the task, and do not repeat what is done.';

const callTo = (name: string, input: object): Fact[] => [
  { type: 'assistant', text: '', calls: [ownCall(name, input)], byUser: true },
];

const isLook = ({ assistant: { calls } }: Step): boolean =>
  calls.some((call) => call.name === 'read_page' && JSON.parse(call.arguments).view === 'controls');

/** The model reads a note as the user's words, so `why` may quote nothing of a page. */
const stop = (why: string, message: string): Fact[] => [
  {
    type: 'note',
    about: 'recipe',
    text: `A saved recipe made the calls above, and stopped: ${why}. If you are to go on: ${TAKE_OVER}`,
  },
  { type: 'end', outcome: 'paused', cause: 'recipe', message },
];

const onAnotherSite = (number: number, site: string): Fact[] =>
  stop(
    'the tab is not on the site that it was made for',
    t(
      'Step {number} was recorded on {site}, and this tab shows something else. Open the page there and run the recipe again.',
      { number, site: siteLabel(site) },
    ),
  );

function byName({ role, leaves, ...action }: NamedAction): Action {
  const { name = '' } = action;
  // A checkbox that is so already must not be turned the wrong way.
  return { ...action, ...(role && { name: `${role} ${JSON.stringify(name)}` }), ...(leaves && { value: leaves }) };
}

async function nextFacts(run: Run): Promise<Fact[]> {
  const path = run.journal.path();
  const { recipe, attachments = [] } = lastOf(path, 'user') ?? {};
  // The calls that read what is attached come first, and are not the recipe's.
  const made = stepsIn(since(path, 'user')).slice(
    Number(attachments.some(({ kind }) => kind === 'tab' || kind === 'file')),
  );
  const isOwnLook = (step: Step): boolean => isLook(step) && Boolean(recipe?.steps.some(({ frame }) => frame));
  const done = made.filter((step) => !isOwnLook(step)).length;
  const last = made.at(-1);
  const hasLooked = last !== undefined && isOwnLook(last);
  const failure = last?.results.find(({ envelope }) => !envelope.ok);
  if (failure) {
    const where = t('The recipe stopped at step {number}, which did not succeed.', {
      number: done + Number(hasLooked),
    });
    return stop('the last one failed', [where, failure.forUser].filter(Boolean).join(' '));
  }

  const step = recipe?.steps[done];
  if (!step && !recipe?.handsOver) return [{ type: 'end', outcome: 'done' }];
  if (!step)
    return [
      { type: 'note', about: 'recipe', text: `A saved recipe made the calls above. ${TAKE_OVER}` },
      { type: 'continue' },
    ];

  const tab = ownTab(path);
  const shown = step.site && tab !== undefined ? await run.browser.tab(tab) : undefined;
  if (step.site && !covers(step.site, siteOf(shown?.url ?? '') ?? '')) return onAnotherSite(done + 1, step.site);
  if (step.tool !== ACT_TOOL) return callTo(step.tool, { ...step.arguments, ...(step.inOwnTab && { tab }) });
  // A name is looked for in another site's frame only once that has been read.
  if (step.frame && !hasLooked) return callTo('read_page', { view: 'controls' });
  return callTo(ACT_TOOL, { ...step.arguments, actions: (step.arguments.actions as NamedAction[]).map(byName) });
}

/** Called while a recipe has no open call. Appends its next call, its `end`, or the `continue` that hands it over. */
export async function replayStep(run: Run): Promise<void> {
  const facts = await nextFacts(run);
  run.signal.throwIfAborted();
  await run.journal.append(facts);
}

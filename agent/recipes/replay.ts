// Runs a pipeline one call at a time. Where it stands follows from the journal, so it survives the worker's death.

import { ownCall } from '@/agent/calls/own-call';
import { ownTab } from '@/agent/calls/reach-context';
import type { Run } from '@/agent/run';
import { unlessAborted } from '@/lib/abort';
import { t } from '@/lib/words';
import { covers, siteLabel, siteOf } from '@/permissions/sites';
import type { Listed } from '@/schema/acting/acting';
import { controlLabel } from '@/schema/acting/control-words';
import type { Fact } from '@/schema/journal/entries';
import { lastOf, type Path, type Step, since, stepsIn } from '@/schema/journal/path';
import { ACT_TOOL } from '@/schema/names';
import { type FixedCall, NamedActions } from '@/schema/recipes/recipes';
import { PageReading } from '@/schema/results';
import { locate } from './controls';

/** A model takes seconds between two calls, so a page may have been relied on that draws its controls late. */
const SECOND_LOOK_MS = 2000;
const TAKE_OVER = 'Do the rest of the task, and do not repeat what is done.';

const callTo = (name: string, input: object): Fact[] => [
  { type: 'assistant', text: '', calls: [ownCall(name, input)], byUser: true },
];

const look = (): Fact[] => callTo('read_page', { view: 'controls' });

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

/** A second look would ask again, and the page has had its time while the user read the card. */
const wasAllowedOnce = (path: Path): boolean => lastOf(since(path, 'assistant'), 'answer')?.choice === 'once';

async function act(run: Run, step: FixedCall, number: number, looks: Step[]): Promise<Fact[]> {
  const { site = '', frame = site } = step;
  const { journal, browser, signal } = run;
  const [latest, tab = -1] = [looks.at(-1)?.results[0]?.envelope, ownTab(journal.path())];
  if (!latest?.ok) return look();
  if (!covers(site, siteOf(PageReading.parse(latest.result).url) ?? '')) return onAnotherSite(number, site);

  const listing = (): Promise<Listed[]> => browser.lookups.acting.listed(journal.chatId, latest.toolCallId, tab, frame);
  const located = locate(NamedActions.parse(step.arguments).actions, await unlessAborted(signal, listing));
  if ('actions' in located) return callTo(ACT_TOOL, located);
  const { count, unfound } = located;
  const about = { number, count, name: controlLabel(unfound) };
  if (count > 1)
    return stop(
      'several controls fit its next step',
      t('The recipe stopped at step {number}: the page has {count} controls called “{name}”.', about),
    );
  if (looks.length > 1 || wasAllowedOnce(journal.path()))
    return stop(
      'the page lacks a control of its next step',
      t(
        'The recipe stopped at step {number}: the page has no control called “{name}” of the kind that was recorded.',
        about,
      ),
    );
  await run.sleep(SECOND_LOOK_MS, signal);
  return look();
}

async function nextFacts(run: Run): Promise<Fact[]> {
  const path = run.journal.path();
  const { recipe, attachments = [] } = lastOf(path, 'user') ?? {};
  // The calls that read what is attached come first, and are not the recipe's.
  const made = stepsIn(since(path, 'user')).slice(
    Number(attachments.some(({ kind }) => kind === 'tab' || kind === 'file')),
  );
  const done = made.filter((step) => !isLook(step)).length;
  const looks = made.slice(made.findLastIndex((step) => !isLook(step)) + 1);
  if (made.at(-1)?.results.some(({ envelope }) => !envelope.ok)) {
    const number = done + Math.min(looks.length, 1);
    return stop('the last one failed', t('The recipe stopped at step {number}, which did not succeed.', { number }));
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
  if (step.tool === ACT_TOOL) return act(run, step, done + 1, looks);
  return callTo(step.tool, { ...step.arguments, ...(step.inOwnTab && { tab }) });
}

/** Called while a recipe has no open call. Appends its next call, its `end`, or the `continue` that hands it over. */
export async function replayStep(run: Run): Promise<void> {
  const facts = await nextFacts(run);
  run.signal.throwIfAborted();
  await run.journal.append(facts);
}

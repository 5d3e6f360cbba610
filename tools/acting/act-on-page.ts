import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { plural, t } from '@/lib/words';
import { Acted, Action } from '@/schema/acting/acting';
import { highest } from '@/schema/levels';
import { ToolError, Unfinished } from '@/schema/tool-error';
import { withoutControls } from '@/tools/reading/controls';
import { buttonOf, heldBy, labelOf, sentBy, shownOf, VERBS } from './card';
import { isStuck, joined, stoppedAt } from './legs';
import { withFiles } from './uploads';

const MOST_ACTIONS = 50;
const MOST_LINES_SAID = 8;

const Input = z.strictObject({ tab: z.int().optional(), actions: z.array(Action).min(1).max(MOST_ACTIONS) });

function lackOf({ do: verb, ref, name, value, find, to }: Action): string | undefined {
  if (verb === 'scroll')
    return /^(?:up|down|left|right|top|bottom|)$/.test(value ?? '')
      ? undefined
      : 'up, down, left, right, top or bottom as its value';
  if (verb !== 'press' && verb !== 'type' && ref === undefined && !name) return 'a ref or a name';
  if (verb === 'drag') return to === undefined || to === '' ? 'to: a ref or a name' : undefined;
  if (verb === 'replace' && !find) return 'find: the passage that becomes value';
  return value === undefined && /type|replace|select|press|upload/.test(verb) ? 'a value' : undefined;
}

/** Models fill in every argument. A ref says more than a name, and no control has the ref 0. */
const meant = ({ ref, name, find, to, ...action }: Action): Action => ({
  ...action,
  ...(ref ? { ref } : name?.trim() && { name }),
  ...(action.do === 'drag' && { to }),
  ...(action.do === 'replace' && { find }),
});

export const actOnPage = defineTool({
  name: 'act_on_page',
  title: t('Act on pages'),
  description:
    'Work a page by ref (read_page view "controls") or exact name or visible text. Batch actions; names, unlike refs, outlast page loads. Returns what changed. value: whole text, option (any dropdown), key, file or table name, or scroll direction. replace: find becomes value. to: drop target.',
  input: Input,
  output: Acted,
  look: { icon: 'act', card: 'reply' },
  level: 'write',
  perMinute: 60,
  timeoutMs: 180_000,
  replay: 'never',
  touchesSites: true,
  writesToSites: true,
  touches: ({ tab }) => ({ tab: tab ?? 'current' }),

  async reach({ tab: id, actions: written }, context) {
    const { reachOfTab, acting, chatId, legs } = context;
    const actions = written.map(meant);
    for (const [index, action] of actions.entries()) {
      const lack = lackOf(action);
      if (lack) throw new ToolError('invalid_arguments', `Action ${index + 1} (${action.do}) needs ${lack}.`);
    }
    const { tab } = await reachOfTab(id);
    if (!tab) throw new ToolError('no_tab', 'Only a page in a tab can be acted on.');
    const { reach, sites, ...found } = await acting.inspect(chatId, tab, actions.slice(legs.at(-1)?.done.length));
    const { steps, from } = await withFiles(found.steps, context);
    const onlyLooks = steps.length > 0 && steps.every(({ action }) => action.do === 'scroll');
    if (onlyLooks) return { ...reach, tab, like: 'read_page', detail: { steps } };
    const level = highest('write', ...steps.flatMap(({ target }) => target?.level ?? []));
    const buttons = [...new Set(steps.filter(({ target }) => target?.level === 'unknown').map(buttonOf))];
    const holds = heldBy(steps);
    return {
      ...reach,
      tab,
      level,
      ...(buttons.length > 0 && { buttons }),
      ...(holds.length > 0 && { holds }),
      ...(steps.some(({ target }) => target?.secret) && { secretField: true }),
      sends: { to: sites, text: sentBy(steps, level === 'dangerous' ? holds : []), ...(from.length > 0 && { from }) },
      shows: steps.map(shownOf),
      detail: { steps },
    };
  },

  async run({ actions }, { acting, keep, tell, lists, legs, resultTokens }) {
    const { failure, judgeAgain, says, ...attempt } = await acting.act();
    const leg = joined(legs.at(-1), attempt, actions.map(meant), resultTokens);
    if (leg.filled.length > 0) await keep({ undo: leg.filled });
    if (judgeAgain && !isStuck([...legs, leg])) throw new Unfinished(leg);
    tell([...says.slice(0, MOST_LINES_SAID), ...(says.length > MOST_LINES_SAID ? ['…'] : [])].join('\n'));
    const { done } = leg;
    const changed = leg.changed || 'Nothing that can be seen.';
    if (failure) throw stoppedAt({ done, changed }, failure, actions.length);
    lists({ replaces: leg.moved ? 'pages' : 'none', brief: { done, changed: withoutControls(changed) } });
    return { done, changed };
  },

  describe({ actions }, { detail, source }, output) {
    const steps = detail?.steps ?? [];
    const tail = source && t('on {site}', { site: source.label });
    const [first] = steps;
    if (!first) return { lead: t('Act on the page') };
    const tense = output ? 'done' : 'intended';
    const count = output ? actions.length : steps.length;
    if (count === 1 && first.file) return { lead: VERBS.upload[tense], subject: first.file.name, tail };
    if (count === 1) return { lead: VERBS[first.action.do][tense], subject: labelOf(first), tail };
    return count === steps.length && steps.every(({ target }) => target?.value !== undefined)
      ? { lead: VERBS.type[tense], subject: plural(count, '{count} field', '{count} fields'), tail }
      : { lead: output ? t('Took') : t('Take'), subject: plural(count, '{count} action', '{count} actions'), tail };
  },

  undo: (kept, { acting }) => acting.restore(z.array(z.number()).parse(kept)),
});

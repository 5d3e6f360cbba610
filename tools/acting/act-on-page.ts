import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { plural, t } from '@/lib/words';
import { Acted, Action } from '@/schema/acting/acting';
import { highest } from '@/schema/levels';
import { ToolError } from '@/schema/tool-error';
import { partsOfLines } from '@/tools/reading/controls';
import { buttonOf, heldBy, INTENDED, labelOf, sentBy, shownOf } from './card';

const MOST_ACTIONS = 50;
const CHANGE_TOKENS = 2000;
const MOST_LINES_SAID = 8;
const DONE = {
  click: t('Clicked'),
  type: t('Filled'),
  select: t('Chose in'),
  press: t('Pressed a key in'),
  hover: t('Pointed at'),
  scroll: t('Scrolled'),
};

const Input = z.strictObject({ tab: z.int().optional(), actions: z.array(Action).min(1).max(MOST_ACTIONS) });

function lackOf({ do: verb, ref, value }: Action): string | undefined {
  if (verb === 'scroll')
    return /^(?:up|down|top|bottom|)$/.test(value ?? '') ? undefined : 'up, down, top or bottom as its value';
  if (verb !== 'press' && ref === undefined) return 'a ref';
  return value === undefined && verb !== 'click' && verb !== 'hover' ? 'a value' : undefined;
}

function withinBudget(changed: string, maxTokens: number): string {
  const [first = [], ...rest] = partsOfLines(changed.split('\n'), maxTokens);
  const more = rest.length > 0 ? [`${rest.flat().length} more lines: read the controls.`] : [];
  return [...first, ...more].join('\n') || 'Nothing that can be seen.';
}

export const actOnPage = defineTool({
  name: 'act_on_page',
  title: t('Act on pages'),
  description:
    'Click, type or select on a page, by refs from read_page view "controls". Batch actions; returns what changed. value: the whole text to type, the option to select (any dropdown or autocomplete), the key to press, or up/down/top/bottom.',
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

  async reach({ tab: id, actions }, { reachOfTab, acting, chatId }) {
    for (const [index, action] of actions.entries()) {
      const lack = lackOf(action);
      if (lack) throw new ToolError('invalid_arguments', `Action ${index + 1} (${action.do}) needs ${lack}.`);
    }
    const { tab } = await reachOfTab(id);
    if (!tab) throw new ToolError('no_tab', 'Only a page in a tab can be acted on.');
    const { reach, sites, steps } = await acting.inspect(chatId, tab, actions);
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
      sends: { to: sites, text: sentBy(steps, level === 'dangerous' ? holds : []) },
      shows: steps.map(shownOf),
      detail: { steps },
    };
  },

  async run({ actions }, { acting, keep, tell, resultTokens }) {
    const { failure, filled, says, ...attempt } = await acting.act();
    if (filled.length > 0) await keep({ undo: filled });
    const done = attempt.done.map((outcome, index) => `${actions[index]?.ref ?? 'page'}: ${outcome}`);
    const changed = withinBudget(attempt.changed, Math.min(CHANGE_TOKENS, resultTokens));
    tell([...says.slice(0, MOST_LINES_SAID), ...(says.length > MOST_LINES_SAID ? ['…'] : [])].join('\n'));
    if (!failure) return { done, changed };
    const untried = done.length + 1 < actions.length ? ', and the rest were not tried' : '';
    const lines = [
      `Action ${done.length + 1} of ${actions.length} failed${untried}. ${failure.message}`,
      ...(done.length > 0 ? [`Done before it: ${done.join('; ')}`] : []),
      `Changed:\n${changed}`,
    ];
    throw new ToolError(failure.code, lines.join('\n'), { done });
  },

  describe(_input, { detail, source }, output) {
    const steps = detail?.steps ?? [];
    const tail = source && t('on {site}', { site: source.label });
    const [only] = steps;
    if (only && steps.length === 1) {
      const verb = only.action.do;
      return {
        lead: output ? DONE[verb] : INTENDED[verb],
        subject: labelOf(only),
        tail,
      };
    }
    if (!only) return { lead: t('Act on the page') };
    const fills = steps.every(({ target }) => target?.value !== undefined);
    const [intended, past, subject] = fills
      ? [INTENDED.type, DONE.type, plural(steps.length, '{count} field', '{count} fields')]
      : [t('Take'), t('Took'), plural(steps.length, '{count} action', '{count} actions')];
    return { lead: output ? past : intended, subject, tail };
  },

  undo: (kept, { acting }) => acting.restore(z.array(z.number()).parse(kept)),
});

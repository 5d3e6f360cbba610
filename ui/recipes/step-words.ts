import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import { controlLabel } from '@/schema/acting/control-words';
import { ACT_TOOL } from '@/schema/names';
import type { Doubt, NamedAction, Part, RecipeStep } from '@/schema/recipes/recipes';
import { mapLeaves, writeArguments } from '@/schema/recipes/text';

export const DOUBTS: Record<Doubt, string> = {
  result: t('It uses something from an earlier result, which may differ next time.'),
  judgement: t('The model chose its words or values, and you did not type them.'),
  date: t('The model worked out a date for it, which would go stale.'),
  control: t('The model picked a control from what the page showed.'),
  decided: t('It changes something, and the model decided on that after seeing a result.'),
  elsewhere: t('It uses a file, a sub-agent or another tab.'),
  partly: t('It failed halfway, and the later steps build on it.'),
  length: t('A recipe has no room for more steps.'),
};

const withNames = (parts: Part[]): string =>
  parts.map((part) => (typeof part === 'string' ? part : `{${part.parameter}}`)).join('');

function actionText({ do: verb, role, name, value = '', find = '', to = '' }: NamedAction): string {
  const values = { control: controlLabel({ role: role ?? (name && ''), name }), value, find, to };
  if (verb === 'type') return t('Type {value} in “{control}”', values);
  if (verb === 'replace') return t('Replace {find} with {value} in “{control}”', values);
  if (verb === 'select') return t('Choose {value} in “{control}”', values);
  if (verb === 'upload') return t('Upload {value} to “{control}”', values);
  if (verb === 'press') return t('Press {value}', values);
  if (verb === 'scroll') return t('Scroll “{control}”', values);
  if (verb === 'drag') return t('Drag “{control}” to “{to}”', values);
  if (verb === 'double_click') return t('Double-click “{control}”', values);
  if (verb === 'right_click') return t('Right-click “{control}”', values);
  return verb === 'click' ? t('Click “{control}”', values) : t('Point at “{control}”', values);
}

/** All that a step sends, one line for each argument or action, with `{name}` where a parameter goes. */
export function argumentLines(step: RecipeStep): string[] {
  const shown = writeArguments(step, withNames);
  if (step.tool === ACT_TOOL) return (shown.actions as NamedAction[]).map(actionText);
  const lines: string[] = [];
  mapLeaves(shown, (leaf, path) => lines.push(`${path.join('.')}: ${leaf}`));
  return step.site ? [...lines, t('Only on {site}', { site: siteLabel(step.site) })] : lines;
}

/** Its line, with a parameter's name where the old value stood. */
export function stepLine({ line, templates }: RecipeStep): RecipeStep['line'] {
  const written = (parts: Part[]): string => parts.map((part) => (typeof part === 'string' ? part : part.was)).join('');
  const template = templates.find(({ parts }) => written(parts) === line.subject);
  return template ? { ...line, subject: withNames(template.parts) } : line;
}

// The values in a recorded action on a page. A field's name is none, and what is clicked is one.
import { wordsIn } from '@/lib/text';
import type { Step } from '@/schema/acting/acting';
import type { NamedAction } from '@/schema/recipes/recipes';
import { type Origin, ofValue, type Situation } from './origins';

function ofClicked({ target }: Step, before: Step | undefined, situation: Situation): Origin {
  const { role = '', name = '' } = target ?? {};
  const sendsForm = role === 'button' && before?.target?.value !== undefined;
  const words = wordsIn(name).filter(({ length }) => length > 3);
  const isAskedFor = words.length > 0 && words.every((word) => situation.proposals.typed(word));
  if (sendsForm || /^(?:text|search|combo|list)box$/.test(role) || (/checkbox|switch/.test(role) && isAskedFor))
    return {};
  // "Buy it if it is cheaper" names the button, and still does not say to press it every time.
  return /button|checkbox|switch/.test(role) ? { untyped: [name] } : ofValue(name, 'choice', situation);
}

/** `key` is that of one part of the action, as `named` writes it. */
export function ofAction(step: Step, before: Step | undefined, key: unknown, situation: Situation): Origin {
  const { action, target } = step;
  const { do: verb, value = '', find = '' } = action;
  if (key === 'find') return ofValue(find, target?.name ?? '', situation);
  if (key === 'to') return ofValue(target?.onto?.name ?? '', 'to', situation);
  if (key === 'value' && verb === 'upload') return { doubt: 'elsewhere' };
  if (key === 'value' && verb === 'press')
    return /(?:^|\+)(?:Enter|Tab|Escape)$/i.test(value) ? {} : { untyped: [value] };
  if (key === 'value') return /type|replace|select/.test(verb) ? ofValue(value, target?.name ?? '', situation) : {};
  if (key !== 'name' || !target) return {};
  // Only its place told it apart, or its name is the value that it held.
  if (target.row !== undefined || target.twin || target.role === 'gridcell') return { doubt: 'control' };
  const isUsed = /click|drag/.test(verb) || (verb === 'press' && /button|link/.test(target.role));
  return isUsed ? ofClicked(step, before, situation) : {};
}

export function named({ action: { ref, name, ...action }, target }: Step, index: number, steps: Step[]): NamedAction {
  // The focus may be elsewhere next time, so a key is held to its control, unless an earlier key has moved on from it.
  const followsKey = steps[index - 1]?.action.do === 'press';
  if (
    !target ||
    (ref === undefined && name === undefined && (followsKey || target.role === 'page' || action.value === 'Escape'))
  )
    return action;
  const leaves = action.do === 'click' ? target.value : undefined;
  const to = target.onto?.name;
  return { ...action, role: target.role, name: target.name, ...(leaves && { leaves }), ...(to && { to }) };
}

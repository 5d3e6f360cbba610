// Whether a recorded action on a page followed from the user's message, or the model picked it from what the page showed.

import { wordsIn } from '@/lib/text';
import type { Step } from '@/schema/acting/acting';
import type { NamedAction } from '@/schema/recipes/recipes';
import { type Origin, ofText, type Situation } from './origins';

/** Buttons that move a task on, and choose nothing. */
const ONWARD =
  /^\P{L}*(?:ok|next|next step|continue|submit|send|save|search|go|apply|done|finish|confirm|close|accept(?: all)?|add to (?:cart|basket|bag)|далее|продолжить|отправить|сохранить|найти|поиск|применить|готово|подтвердить|закрыть|принять|в корзину|下一步|继续|提交|发送|保存|搜索|确定|确认|完成|关闭|加入购物车)\P{L}*$/iu;

function ofClicked(step: Step, before: Step | undefined, situation: Situation): Origin {
  const { proposals } = situation;
  const { role = '', name = '', level, leadsTo, shares } = step.target ?? {};
  if (/radio|option/.test(role) && proposals.typed(name)) return ofText(name, 'choice', situation);
  const words = wordsIn(name);
  const typed = words.filter((word) => proposals.typed(word));
  const standsOut = shares && !shares.some((shared) => typed.every((word) => shared.includes(words.indexOf(word))));
  const sendsForm =
    before?.target?.value !== undefined &&
    (level === 'dangerous' || leadsTo || (words.length <= 3 && !/\d/.test(name)));
  const isPlain =
    typed.length === words.length ||
    /^(?:text|search|combo|list)box$/.test(role) ||
    (role === 'button' && (sendsForm || ONWARD.test(name))) ||
    (role === 'radio' && standsOut && typed[0] === words[0]) ||
    (/checkbox|switch/.test(role) && standsOut && typed.some(({ length }) => length > 3));
  return isPlain && words.length > 0 ? { parts: proposals.within(name) } : { doubt: 'control' };
}

/** `key` is that of one part of the action, as `named` writes it. */
export function ofAction(step: Step, before: Step | undefined, key: unknown, situation: Situation): Origin {
  const { action, target } = step;
  const { value = '' } = action;
  if (key === 'find') return ofText(action.find ?? '', target?.name ?? '', situation);
  if (key === 'value' && /type|replace|select/.test(action.do)) return ofText(value, target?.name ?? '', situation);
  if (key === 'value' && action.do === 'upload') return { doubt: 'elsewhere' };
  // Arrows and letters pick from a list by its order.
  if (key === 'value' && action.do === 'press')
    return /(?:^|\+)(?:Enter|Tab|Escape)$/i.test(value) || situation.proposals.typed(value) ? {} : { doubt: 'control' };
  if (key === 'to') {
    const onto = target?.onto?.name ?? '';
    return situation.proposals.typed(onto) ? { parts: situation.proposals.within(onto) } : { doubt: 'control' };
  }
  if (key !== 'name' || !target) return {};
  // Only its place told it apart, or its name is the value that it held.
  if (target.row !== undefined || target.twin || target.role === 'gridcell') return { doubt: 'control' };
  return /click|drag/.test(action.do) || (action.do === 'press' && /button|link/.test(target.role))
    ? ofClicked(step, before, situation)
    : {};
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

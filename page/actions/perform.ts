import { nameOf } from '@/page/controls/names';
import type { Refs } from '@/page/controls/refs';
import { isField, isToggle, PLAIN, roleOf } from '@/page/controls/roles';
import { quote } from '@/page/controls/text';
import { rawValue, shownValue } from '@/page/controls/values';
import type { Action, Step, Target } from '@/schema/acting/acting';
import type { Progress } from '@/schema/acting/script';
import { highest } from '@/schema/levels';
import { ToolError } from '@/schema/tool-error';
import { choose } from './choose';
import { fill } from './fill';
import { focused, moveFocus } from './focus';
import { holdToForm } from './form-values';
import { elementOf, stale, targetOf } from './inspect';
import { isForMoving, parseKey } from './key';
import { catchingLink } from './links';
import { approach, click, hover } from './pointer';
import { press } from './press';
import { type Filled, remember } from './restore';
import { clickRisk, type Risk } from './risk';
import { scroll } from './scroll';
import { settling, until, type Work } from './waiting';

/** One call's dealings with this document. */
export interface Call {
  filled: Filled[];
  /** Those filled since the last click or key, which nothing should have emptied. */
  standing: Filled[];
  actions: number;
  /** Whether it has used a control that is not known to be harmless. */
  ventured?: boolean;
  news: Pick<Progress, 'outcome' | 'follow'>;
}

const QUIET_MS = 120;
const FIRST_SIGN_MS = 400;

const originOf = (address: string | undefined): string | undefined =>
  address && (URL.canParse(address) ? new URL(address).origin : address);

function holdTo(approved: Risk, { level, leadsTo }: Risk): void {
  if (highest(approved.level, level) !== approved.level)
    throw new ToolError('page_changed', "It now needs the user's approval. Ask for it in a call of its own.");
  if (leadsTo && ![location.origin, originOf(approved.leadsTo)].includes(originOf(leadsTo)))
    throw new ToolError('page_changed', 'It now leads to another site. Ask for it in a call of its own.');
}

function check(refs: Refs, element: Element, action: Action, approved: Target, isFirst: boolean): void {
  if (!element.isConnected) throw stale('It is no longer on the page.');
  const now = targetOf(refs, element, action);
  if (now.secret) throw new ToolError('denied', 'It is a secret field, which is for the user alone.');
  const roams = action.ref === undefined && isForMoving(parseKey(action.value ?? ''));
  if (!roams && now.element !== approved.element) throw stale('The focus is not where it was expected: give a ref.');
  // The call's own earlier actions may change a row, such as its total.
  const sameRow = now.row === approved.row || !(isFirst || now.level !== 'write');
  if (!roams && (now.role !== approved.role || now.name !== approved.name || !sameRow))
    throw stale('It has changed since the call was made.');
  holdTo(approved, now);
}

function* recording(call: Call, filled: Filled, work: Work<string>): Work<string> {
  call.filled.push(filled);
  let outcome: string;
  try {
    outcome = yield* work;
  } finally {
    filled.wrote = rawValue(filled.field);
  }
  // A field may format its value as it is left, or drop it, or be reset by another.
  const others = call.standing.filter(
    ({ field, was, wrote }) => field !== filled.field && field.isConnected && was !== wrote,
  );
  const lost = others.find(({ field, was, wrote }) => rawValue(field) !== wrote && ['', was].includes(rawValue(field)));
  if (lost)
    throw new ToolError('not_accepted', `It ${outcome}, but [${lost.ref}] has lost its value. It may need select.`);
  for (const other of others) other.wrote = rawValue(other.field);
  call.standing = [...others, filled];
  return outcome;
}

function* toggle(element: Element, act: () => void): Work<string> {
  const before = rawValue(element);
  const stays = before === 'checked' && element.matches('[type=radio], [role$=radio]');
  yield* settling(element, act, 40);
  if (!element.isConnected) return 'clicked, and the page then removed it';
  if (!stays && !(yield* until(() => rawValue(element) !== before, FIRST_SIGN_MS)))
    throw new ToolError('not_accepted', `It was clicked, but is still ${before}.`);
  return rawValue(element);
}

export function* perform(refs: Refs, call: Call, { action, target }: Step): Work<string> {
  const { ref, value } = action;
  const isFirst = call.actions++ === 0;
  if (!target) return yield* scroll(undefined, value);
  const element = ref === undefined ? focused() : elementOf(refs, ref);
  // A stepper or a keypad changes a value with each click, so only the first of a row of such clicks is held to it.
  const form = target.level === 'dangerous' || !call.ventured ? target.form : undefined;
  call.ventured ||= target.level !== 'write';
  const recheck = (): void => check(refs, element, action, target, isFirst);
  recheck();
  if (action.do === 'scroll') return yield* scroll(element, value);

  function* use(outcome: string, act: () => void): Work<string> {
    call.standing = [];
    call.news.outcome = outcome;
    yield* settling(element, () => catchingLink(element, call.news, act), QUIET_MS, FIRST_SIGN_MS);
    return outcome;
  }

  if (action.do === 'press') {
    if (ref !== undefined) {
      yield* approach(element);
      moveFocus(element as HTMLElement);
      recheck();
    }
    if (form) holdToForm(element, form.state, call.filled);
    const outcome = yield* use('pressed', () => press(element, parseKey(value ?? '')));
    return isField(element) && element.isConnected ? `${outcome}; holds ${quote(shownValue(element))}` : outcome;
  }

  const spot = yield* approach(element);
  recheck();
  if (form) holdToForm(element, form.state, call.filled);
  if (action.do === 'hover') return yield* use('hovered', () => hover(spot));
  if (action.do === 'click' && !isToggle(element)) return yield* use('clicked', () => click(spot));

  const filled = remember(element, ref, action.do === 'select');
  if (action.do === 'type') return yield* recording(call, filled, fill(element, value ?? '', recheck));
  const unseen = (what: string): void => {
    call.news.outcome = `${what}, and the page moved on before it could be read back`;
  };
  if (action.do === 'click') {
    unseen('clicked');
    return yield* recording(
      call,
      filled,
      toggle(element, () => click(spot)),
    );
  }
  // "Delete" also matches "Delete all messages", which is not what the card showed.
  const wasShown = (option: Element): boolean =>
    nameOf(option, roleOf(option)).toLowerCase() === target.value?.toLowerCase();
  const checkOption = (option: Element): void => {
    // A list's plain rows are its options, though nothing marks them so.
    const isRow = target.level === 'write' && roleOf(option) === PLAIN;
    holdTo({ ...target, level: isRow ? 'unknown' : wasShown(option) ? target.level : 'write' }, clickRisk(option));
  };
  const chosen = (name: string): void => unseen(`chose ${quote(name)}`);
  return yield* recording(call, filled, choose(element, value ?? '', { recheck, checkOption, chosen }));
}

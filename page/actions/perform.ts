import { controlsAmong } from '@/page/controls/items';
import { nameOf } from '@/page/controls/names';
import type { Refs } from '@/page/controls/refs';
import { isCell, isField, isToggle, PLAIN, roleOf, takesText } from '@/page/controls/roles';
import { scan } from '@/page/controls/scan';
import { quote } from '@/page/controls/text';
import { isChecked, rawValue, shownValue } from '@/page/controls/values';
import { selectsAll } from '@/page/editing/caret';
import type { Edited } from '@/page/editing/editor';
import { replace, selectAndRead } from '@/page/editing/replace';
import { upload } from '@/page/files/upload';
import type { Action, Step, Target } from '@/schema/acting/acting';
import { isAimed } from '@/schema/acting/aim';
import type { Progress } from '@/schema/acting/script';
import { highest } from '@/schema/levels';
import { ToolError } from '@/schema/tool-error';
import { elementWithId, idOf, isElement, oneCalled, stale } from './aim';
import { fillCell } from './cell';
import { choose } from './choose';
import { errorTexts, unlessInvalid } from './complaints';
import { drag } from './drag';
import { fill } from './fill';
import { focused, moveFocus } from './focus';
import { holdToForm } from './form-values';
import { stateAsked, targetOf } from './inspect';
import { isForMoving, parseKey } from './key';
import { catchingLink } from './links';
import { click, doubleClick, hover, rightClick } from './mouse';
import { approach } from './pointer';
import { press } from './press';
import { type Filled, remember } from './restore';
import { activatedBy, clickRisk, type Risk } from './risk';
import { paneOf, scroll } from './scroll';
import { settling, until, type Work } from './waiting';

/** One call's dealings with this document. */
export interface Call {
  filled: Filled[];
  /** Those filled since the last click or key, which nothing should have emptied. */
  standing: Filled[];
  /** Whether an action of this leg may have changed what a name means. */
  stirred?: boolean;
  /** The pane that was scrolled by each element, which the page may have removed since. */
  panes: Map<number, Element>;
  /** Whether it has used a control that is not known to be harmless. */
  ventured?: boolean;
  news: Pick<Progress, 'outcome' | 'follow' | 'begun' | 'complaints'>;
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
  const roams = action.do === 'press' && !isAimed(action) && isForMoving(parseKey(action.value ?? ''));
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
    throw new ToolError(
      'not_accepted',
      `It ${outcome}, but ${lost.ref ? `[${lost.ref}]` : quote(nameOf(lost.field, roleOf(lost.field)))} has lost its value. It may need select.`,
    );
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

/** What the action means now. `check` then holds that to what was judged. */
function aimedAt(refs: Refs, call: Call, action: Action, target: Target): Element {
  if (!isAimed(action)) return focused();
  if (action.name === undefined || !call.stirred) return elementWithId(target.element);
  const found = oneCalled(refs, action.name, controlsAmong(scan(refs.adopted)), action.do);
  if (!isElement(found) || idOf(found) !== target.element) throw stale('Its name now means something else.');
  return found;
}

export function* perform(refs: Refs, call: Call, { action, target, file }: Step, isFirst: boolean): Work<string> {
  const { ref, value } = action;
  if (isFirst) Object.assign(call, { ventured: false, stirred: false, panes: new Map() });
  const pane = target && value && action.do === 'scroll' ? call.panes.get(target.element) : undefined;
  if (!target || pane?.isConnected) return yield* scroll(pane ?? paneOf(undefined, value), value);
  const element = aimedAt(refs, call, action, target);
  call.stirred ||= action.do !== 'type';
  // A stepper or a keypad changes a value with each click, so only the first of a row of such clicks is held to it.
  const form = target.level === 'dangerous' || !call.ventured ? target.form : undefined;
  call.ventured ||= target.level !== 'write';
  const recheck = (): void => check(refs, element, action, target, isFirst);
  recheck();
  if (action.do === 'scroll') {
    call.panes.set(target.element, paneOf(element, value));
    return yield* scroll(paneOf(element, value), value, element);
  }

  function begin(): void {
    recheck();
    if (form) holdToForm(element, form.state, call.filled);
    call.news.begun = true;
  }
  function* use(outcome: string, act: () => void): Work<string> {
    call.standing = [];
    call.news.outcome = outcome;
    const sends = target?.level !== 'write';
    if (sends) call.news.complaints = errorTexts();
    const watched = sends || target?.leadsTo ? () => unlessInvalid(activatedBy(element), act) : act;
    yield* settling(element, () => catchingLink(element, call.news, watched), QUIET_MS, FIRST_SIGN_MS);
    return outcome;
  }

  if (file) return yield* upload(element, file, begin, (outcome) => Object.assign(call.news, { outcome }));
  if (action.do === 'press') {
    if (isAimed(action)) {
      yield* approach(element);
      moveFocus(element as HTMLElement);
    }
    begin();
    if (takesText(element) && selectsAll(parseKey(value ?? ''))) return yield* selectAndRead(element);
    const outcome = yield* use('pressed', () => press(element, parseKey(value ?? '')));
    return isField(element) && element.isConnected ? `${outcome}; holds ${quote(shownValue(element))}` : outcome;
  }
  if (action.do === 'click' && isToggle(element) && stateAsked(value) === isChecked(element))
    return `${rawValue(element)} already`;

  const spot = yield* approach(element);
  const onto = target.onto && elementWithId(target.onto.element);
  if (onto && nameOf(onto, roleOf(onto)) !== target.onto?.name) throw stale('Its destination has changed.');
  begin();
  if (onto) return yield* drag(spot, element, onto);
  if (action.do === 'hover') return yield* use('hovered', () => hover(spot));
  if (action.do === 'right_click') return yield* use('right-clicked', () => rightClick(spot));
  if (action.do === 'double_click') return yield* use('double-clicked', () => doubleClick(spot));
  if (action.do === 'click' && !isToggle(element)) return yield* use('clicked', () => click(spot));

  const filled = remember(element, ref, action.do === 'select');
  const onEdited = (edited: Edited): void => {
    filled.edited = edited;
  };
  if (action.do === 'replace') return yield* recording(call, filled, replace(element, action, recheck, onEdited));
  if (action.do === 'type' && !isCell(element))
    return yield* recording(call, filled, fill(element, value ?? '', recheck, onEdited));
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
  if (!isCell(element))
    return yield* recording(call, filled, choose(element, value ?? '', { recheck, checkOption, chosen }));
  // While it is edited, a cell has another name.
  const guard = { recheck() {}, checkOption, chosen };
  const onOpen = (old: string): void => {
    filled.putBack = () => fillCell(element, old, guard);
  };
  return yield* recording(call, filled, fillCell(element, value ?? '', guard, onOpen));
}

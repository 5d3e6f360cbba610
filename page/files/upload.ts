// Gives a page a file in the ways that a person can: through an input, the picker that a click opens, or a drop.
import { accepts } from '@/lib/file-types';
import { click } from '@/page/actions/mouse';
import { approach } from '@/page/actions/pointer';
import { activatedBy, addressOf } from '@/page/actions/risk';
import { settling, until, type Work } from '@/page/actions/waiting';
import { readsAsOrder } from '@/page/actions/words';
import { nameOf } from '@/page/controls/names';
import { isDisabled, isToggle, roleOf } from '@/page/controls/roles';
import { quote } from '@/page/controls/text';
import { drawnText, isShown } from '@/page/drawn';
import type { Upload } from '@/schema/files/files';
import { DROPPING, PICKING } from '@/schema/files/page-script';
import { ToolError } from '@/schema/tool-error';

const QUIET_MS = 200;
const FIRST_SIGN_MS = 400;
const FILE_INPUT = 'input[type=file]';
const ASKS_FOR_FILE = /upload|attach|import|file|загру|прикреп|импорт|файл|上传|附件|导入|文件/i;

/** The bytes of the next upload. The page's scripts cannot see them before it is made. */
let pieces: Uint8Array<ArrayBuffer>[] = [];
const given = new WeakMap<Element, File[]>();

export function receive(base64: string, isFirst: boolean): true {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  pieces = [...(isFirst ? [] : pieces), bytes];
  return true;
}

const filesIn = (input: Element): File[] => Array.from((input as HTMLInputElement).files ?? []);

/** Whether an input holds just what the user approved for it. */
export function holdsUpload(field: Element): boolean {
  const files = given.get(field);
  return files?.length === filesIn(field).length && filesIn(field).every((file) => files.includes(file));
}

/** The input that a control is, stands for or holds. */
function inputOf(element: Element): HTMLInputElement | undefined {
  const inner = element.querySelectorAll(FILE_INPUT);
  const found = [activatedBy(element), inner.length === 1 && inner[0]];
  return found.find((each): each is HTMLInputElement => !!each && each.matches(FILE_INPUT));
}

function give(input: HTMLInputElement, file: File): void {
  if (isDisabled(input)) throw new ToolError('disabled', 'It is disabled.');
  if (input.webkitdirectory) throw new ToolError('not_accepted', 'It takes a folder, which only the user can choose.');
  if (!accepts(input.accept, file))
    throw new ToolError('not_accepted', `It takes only ${quote(input.accept)}, so ${quote(file.name)} was not given.`);
  // A hidden input is only the way in for a script, which has taken the earlier files already.
  const adds = input.multiple && input.form && isShown(input) && holdsUpload(input);
  const transfer = new DataTransfer();
  for (const each of [...(adds ? filesIn(input).filter(({ name }) => name !== file.name) : []), file])
    transfer.items.add(each);
  input.files = transfer.files;
  given.set(input, filesIn(input));
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  input.dispatchEvent(new Event('change', { bubbles: true }));
}

/** The approval is for a file, not for whatever else a click there would do. */
function mayClick(element: Element): boolean {
  const name = nameOf(element, roleOf(element));
  return !isToggle(activatedBy(element)) && (!readsAsOrder(name) || ASKS_FOR_FILE.test(name));
}

/** The input whose picker the click would have opened. */
function* pickerAfter(element: Element, act: () => void): Work<HTMLInputElement | undefined> {
  let input: HTMLInputElement | undefined;
  const acts = activatedBy(element);
  const leaves = addressOf(acts) !== undefined || /^(?:submit|image|reset)$/.test((acts as HTMLButtonElement).type);
  function hear(event: Event): void {
    const target = (event.type === PICKING && (event as FocusEvent).relatedTarget) || event.composedPath()[0];
    const isPicker = (target as Element).matches?.(FILE_INPUT);
    if (isPicker) input ??= target as HTMLInputElement;
    if (isPicker || (leaves && !event.isTrusted && event.composedPath().includes(acts))) event.preventDefault();
  }
  const signal = AbortSignal.timeout(10 * FIRST_SIGN_MS);
  for (const type of ['click', PICKING]) addEventListener(type, hear, { capture: true, signal });
  try {
    act();
    return yield* until(() => input, FIRST_SIGN_MS);
  } finally {
    for (const type of ['click', PICKING]) removeEventListener(type, hear, true);
  }
}

/** `begin` is called before the page is touched. `tell` is given what stands if the page then goes away. */
export function* upload(
  element: Element,
  { name, type, size }: Upload,
  begin: () => void,
  tell: (outcome: string) => void,
): Work<string> {
  const file = new File(pieces, name, { type });
  pieces = [];
  if (file.size !== size) throw new ToolError('page_changed', 'The file did not reach the page. Call again.');
  let input = inputOf(element);
  const spot = input ? undefined : yield* approach(element);
  begin();
  if (spot && mayClick(element)) input = yield* pickerAfter(element, () => click(spot));

  const before = drawnText(document.body);
  function hand(): void {
    const dropping = new CustomEvent(DROPPING, { detail: file, cancelable: true, composed: true });
    if (input) give(input, file);
    else if ((spot?.element ?? element).dispatchEvent(dropping))
      throw new ToolError(
        'not_accepted',
        'It opened no file picker and took no drop. Aim at the file field or its button.',
      );
    tell(`${input ? 'gave it' : 'dropped'} ${quote(name)}`);
  }
  yield* settling(element, hand, QUIET_MS, FIRST_SIGN_MS);
  const held = input?.isConnected ? filesIn(input).map((each) => quote(each.name)) : [];
  if (held.length > 0) return `holds ${held.join(', ')}`;
  const sign = drawnText(document.body) === before ? ", but the page's text shows no sign of it" : '';
  return `${input ? 'gave it' : 'dropped'} ${quote(name)}${sign}`;
}

// Drags by the browser's own drag and drop where the page uses that, and otherwise by moving the pressed pointer.
import { clip } from '@/lib/text';
import { quote, tidy } from '@/page/controls/text';
import { closest, drawnText, isShown, lineage } from '@/page/drawn';
import { ToolError } from '@/schema/tool-error';
import { hover, pressButton, releaseButton, send } from './mouse';
import { type Spot, topmostAt } from './pointer';
import { settling, type Work } from './waiting';

const MOVES = 8;
const QUIET_MS = 100;
const LONGEST_NEIGHBOUR = 60;
const HEADING = 'h1, h2, h3, h4, h5, h6, header, legend, [role=heading]';
const HELD = { buttons: 1, pressure: 0.5 };

/** The whole item or box that a piece of text stands for. */
const boxOf = (element: Element): Element =>
  lineage(element).findLast((each) => tidy(each.textContent) === tidy(element.textContent) && isSnug(each, element)) ??
  element;

const isSnug = (box: Element, element: Element): boolean =>
  box === element ||
  (tidy(element.textContent) !== '' &&
    box.childElementCount === 1 &&
    box.clientHeight < 2 * element.getBoundingClientRect().height + 40);

const areAlike = (one: Element, other: Element): boolean =>
  one.localName === other.localName && one.className !== '' && one.className === other.className;

/** A column is named by its heading, and takes drops in its list: one like the item's own, or else what follows. */
function zoneOf(item: Element, onto: Element): { zone: Element; isList: boolean } {
  const homes = lineage(item).slice(1);
  const column = lineage(onto).findLast((each) => !each.contains(item));
  const isColumn = column && homes.some((home) => areAlike(home, column));
  const own = homes.find((home) => home.clientHeight > item.clientHeight && !home.contains(onto));
  const twin = isColumn && own && Array.from(column.querySelectorAll('*')).find((each) => areAlike(own, each));
  const heading = lineage(onto).findLast((each, depth) => depth < 4 && each.matches(HEADING));
  const list = twin && !twin.contains(onto) ? twin : heading && boxOf(heading).nextElementSibling;
  return list && isShown(list) ? { zone: list, isList: true } : { zone: boxOf(onto), isList: false };
}

/** An item takes the place of the one that it is dropped on, so it must pass that one's middle. */
function landing(item: Element, onto: Element): Spot {
  const { zone, isList } = zoneOf(item, onto);
  zone.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const [from, to] = [item.getBoundingClientRect(), zone.getBoundingClientRect()];
  const sameColumn = from.left < to.right && to.left < from.right;
  const sameRow = from.top < to.bottom && to.top < from.bottom && to.height < from.height * 1.5;
  const across = sameColumn || !sameRow ? 0.5 : from.left < to.left ? 0.75 : 0.25;
  const down = isList ? 0.95 : sameColumn && from.top < to.top ? 0.75 : sameColumn ? 0.25 : 0.45;
  const [clientX, clientY] = [to.left + to.width * across, Math.min(to.top + to.height * down, innerHeight - 2)];
  const hit = topmostAt(clientX, clientY);
  return { element: hit && lineage(hit).includes(zone) ? hit : zone, clientX, clientY };
}

function* dragNatively(source: Spot, item: Element, onto: Element): Work<boolean> {
  const dataTransfer = new DataTransfer();
  const fire = ({ element, ...place }: Spot, type: string): boolean =>
    element.dispatchEvent(
      new DragEvent(type, { ...place, dataTransfer, view: window, bubbles: true, cancelable: true, composed: true }),
    );
  const dragged = { ...source, element: item };
  if (!(yield* settling(item, () => fire(dragged, 'dragstart'), QUIET_MS / 2))) return false;
  send(source, 'pointercancel');
  const spot = landing(item, onto);
  fire(dragged, 'drag');
  fire(spot, 'dragenter');
  const accepted = !(yield* settling(onto, () => fire(spot, 'dragover'), QUIET_MS));
  // Some draw their answer to the first only then.
  const drops = accepted || !fire(spot, 'dragover');
  fire(spot, drops ? 'drop' : 'dragleave');
  fire({ ...spot, element: item }, 'dragend');
  return true;
}

function* dragByPointer(source: Spot, item: Element, onto: Element, withMouse: boolean): Work {
  const end = landing(item, onto);
  let spot = source;
  function moveTo(share: number): void {
    const [clientX, clientY] = [
      source.clientX + (end.clientX - source.clientX) * share,
      source.clientY + (end.clientY - source.clientY) * share,
    ];
    spot = { element: topmostAt(clientX, clientY) ?? end.element, clientX, clientY };
    hover(spot, HELD);
  }
  for (let move = 1; move <= MOVES; move++) {
    moveTo(move / MOVES);
    yield;
  }
  yield* settling(onto, () => moveTo(1), QUIET_MS);
  releaseButton(spot, withMouse);
}

function placeOf(item: Element): string {
  const [before, after] = [item.previousElementSibling, item.nextElementSibling].map((each) =>
    clip(tidy(drawnText(each ?? undefined)), LONGEST_NEIGHBOUR),
  );
  return [before && `after ${quote(before)}`, after && `before ${quote(after)}`].filter(Boolean).join(' and ');
}

export function* drag(source: Spot, element: Element, onto: Element): Work<string> {
  const look = (): string => {
    const { left, top } = element.getBoundingClientRect();
    const around = element.parentElement?.getBoundingClientRect();
    return `${Math.round(left - (around?.left ?? 0))} ${Math.round(top - (around?.top ?? 0))} ${drawnText(document.body)}`;
  };
  const [before, parents] = [look(), lineage(element)];
  hover(source);
  // A library may make its item draggable only once it is pressed.
  const withMouse = yield* settling(element, () => pressButton(source), QUIET_MS / 2);
  const native = closest(source.element, '[draggable=true]');
  const item = native ?? boxOf(element);
  if (!native || !(yield* dragNatively(source, native, onto))) yield* dragByPointer(source, item, onto, withMouse);
  yield* settling(onto, () => {}, QUIET_MS * 2);

  if (!element.isConnected) return 'dragged, and the page then drew it anew';
  if (look() === before && lineage(element).every((each, depth) => each === parents[depth]))
    throw new ToolError('not_accepted', 'Nothing moved. It may have a handle to drag it by, or not go there.');
  const listed = lineage(item).find((each) => tidy(each.textContent) !== '') ?? item;
  return placeOf(listed) ? `dragged; it is now ${placeOf(listed)}` : 'dragged';
}

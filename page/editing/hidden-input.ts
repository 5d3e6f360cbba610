// Some editors draw their text themselves, and take the keys through an input that nobody sees.
import { lineage } from '@/page/drawn';

const TINY = 30;
const DEEPEST = 3;

function isOutOfSight(input: Element): boolean {
  const { position, opacity, zIndex, visibility } = getComputedStyle(input);
  const { width, height } = input.getBoundingClientRect();
  if (position === 'static' || visibility !== 'visible' || height > TINY * 2) return false;
  return width < TINY || opacity === '0' || Number(zIndex) < 0 || input.parentElement?.clientHeight === 0;
}

/** The box in which the text of such an input is drawn. A grid has one too, but what is pasted there fills its cells. */
export function canvasOf(input: Element): Element | undefined {
  const takesKeys =
    input.localName === 'textarea'
      ? input.matches('[spellcheck], [autocorrect], [wrap=off]') && !input.matches('[aria-hidden=true]')
      : Boolean((input as { editContext?: unknown }).editContext);
  if (!takesKeys || !input.checkVisibility() || !isOutOfSight(input)) return undefined;
  const box = lineage(input)
    .slice(1, 1 + DEEPEST)
    .find(({ clientWidth, clientHeight }) => clientWidth > TINY && clientHeight > TINY / 3);
  const isOwn = box && getComputedStyle(box).position !== 'static';
  return isOwn && !box.querySelector('[contenteditable=true], [role=grid], table') ? box : undefined;
}

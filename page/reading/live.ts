import { childrenOf } from '@/page/drawn';
import { backgroundOf, blendsIn, hasFill, hasImage, isClear, WHITE } from '@/page/reading/colour';
import { type Area, areaInside, overlaps, pageArea } from '@/page/reading/geometry';
import * as css from '@/page/reading/style';
import { isElement, type Look } from '@/page/reading/tree';

/** What an element hands down to its children. */
interface Scene {
  background: string | undefined;
  /** Where text can be seen or scrolled to; unknown inside parts that the browser has not laid out yet. */
  area: Area | undefined;
  /** The same for absolutely positioned children, which escape the clipping of unpositioned ancestors. */
  positionedArea: Area | undefined;
  /** Inside a section that will appear when it is scrolled to. */
  awaited: boolean;
  /** Inside an element whose background is drawn in the shape of its letters. */
  painted: boolean;
  pinned: boolean;
}

const SIDES = ['margin-left', 'margin-right', 'padding-left', 'padding-right'];

/** Such as the letters that a search has marked. */
const isInWord = ({ localName, previousSibling: before, nextSibling: after }: Element): boolean =>
  /^(?:mark|b|em|strong)$/.test(localName) &&
  (/\p{L}$/u.test(before?.nodeValue ?? '') || /^\p{Ll}/u.test(after?.nodeValue ?? ''));

const MEDIA = 'img, picture, video, canvas, svg, iframe';

/** Judges a rendered page by its computed style and layout. Nothing for a frame that is itself hidden. */
export function liveLook(root: Element, view: Window): Look | undefined {
  if (view.parent !== view && Math.min(view.innerWidth, view.innerHeight) < 2) return undefined;
  const range = root.ownerDocument.createRange();
  const page = pageArea(root, view);
  const screen = { left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight };

  function styleOf(element: Element, pseudo?: string): css.Style {
    const computed = view.getComputedStyle(element, pseudo);
    return (property) => computed.getPropertyValue(property);
  }

  function willAppear(element: Element, style: css.Style): boolean {
    if (!css.isSetToAppear(element, style)) return false;
    // On screen it has had its turn, unless it is still moving or the tab is in the background.
    const { top, bottom } = element.getBoundingClientRect();
    if (top > screen.bottom * 0.75 || bottom < 0 || root.ownerDocument.hidden) return true;
    return element.getAnimations().some(({ playState }) => playState === 'running');
  }

  /** Light text on a light page is often laid over a picture or a panel that is not its ancestor. */
  function hasBackdrop(element: Element, text: Area): boolean {
    const paints = (style: css.Style): boolean => hasImage(style) || hasFill(style);
    let at: Element | null = element;
    for (let level = 0; at && level < 12; level++, at = at.parentElement) {
      const layers = [styleOf(at, '::before'), styleOf(at, '::after')];
      if (layers.some((layer) => layer('content') !== 'none' && css.isOutOfFlow(layer) && paints(layer))) return true;
      const { children, lastElementChild } = at;
      for (const near of new Set([children[0], children[1], children[2], children[3], lastElementChild])) {
        if (!near || near.contains(element) || !overlaps(near.getBoundingClientRect(), text)) continue;
        if (near.matches(MEDIA) || near.querySelector(MEDIA) || paints(styleOf(near))) return true;
      }
      if (hasFill(styleOf(at))) return false;
    }
    return false;
  }

  /** Headlines are animated with a box for each letter. */
  function fitsItsLetters(element: Element): boolean {
    if (element.localName !== 'span' || !/^\S{1,3}$/.test(element.textContent ?? '')) return false;
    range.selectNodeContents(element);
    return element.getBoundingClientRect().width - range.getBoundingClientRect().width < 2;
  }

  /** Shops raise cents by many means, so this goes by where the digits are drawn. */
  function isRaised(element: Element, style: css.Style): boolean {
    const { previousSibling: before, firstChild: text } = element;
    if (!before || element.childNodes.length !== 1 || !/^\s*\d{1,3}\s*$/.test(text?.nodeValue ?? '')) return false;
    if (!/\d[.,]?$/.test(before.textContent ?? '')) return false;
    const neighbour = isElement(before) ? before : element.parentElement;
    if (!neighbour || css.pixels(style('font-size')) >= css.pixels(styleOf(neighbour)('font-size'))) return false;
    const [own, other] = [element, before].map((node) => {
      range.selectNodeContents(node);
      return range.getBoundingClientRect();
    }) as [DOMRect, DOMRect];
    return own.bottom < other.bottom - other.height / 4 && own.bottom > other.top && own.left >= other.right - 1;
  }

  function look(element: Element, outer: Scene): Look | undefined {
    const style = styleOf(element);
    const display = style('display');
    if (display === 'none') return undefined;
    const skipping = style('content-visibility');
    if (skipping === 'hidden') return undefined;

    const invisible = style('visibility') !== 'visible';
    const faded = css.isFaded(style);
    const clipped = css.isClippedAway(style);
    const arriving = (faded || invisible) && willAppear(element, style);
    if ((faded && !arriving) || clipped) return undefined;

    const position = style('position');
    const around = position === 'absolute' ? outer.positionedArea : position === 'fixed' ? page : outer.area;
    const folded = element.localName === 'details' && !element.hasAttribute('open');
    const unplaced = arriving || folded || skipping === 'auto' || !outer.area;
    const own = unplaced || !around ? undefined : areaInside(element, style, display, around);
    if (own === null) return undefined;
    if (!outer.area && css.isDeclaredAway(style)) return undefined;
    const scene: Scene = {
      background: backgroundOf(style, outer.background),
      area: own,
      positionedArea: position === 'static' && own ? outer.positionedArea : own,
      awaited: outer.awaited || arriving,
      pinned: outer.pinned || position === 'fixed',
      painted: outer.painted || (hasImage(style) && style('background-clip').includes('text')),
    };

    const isPlaced = (rect: DOMRect): boolean =>
      !scene.area || (rect.height >= 2 && rect.width >= 1 && overlaps(rect, scene.area));

    function shows(node: Text | Element): boolean {
      if ((invisible && !scene.awaited) || css.isTiny(style)) return false;
      if (!isElement(node)) range.selectNodeContents(node);
      const rect = (isElement(node) ? node : range).getBoundingClientRect();
      if (!isPlaced(rect)) return false;
      const colour = style(element.namespaceURI?.endsWith('svg') ? 'fill' : '-webkit-text-fill-color');
      const clear = isClear(colour);
      if (!clear && !blendsIn(colour, scene.background)) return true;
      if (scene.painted || style('text-shadow') !== 'none' || css.pixels(style('-webkit-text-stroke-width')) > 0)
        return true;
      // Code editors lay a field with clear text over a coloured copy of it, which is read instead.
      return !clear && hasBackdrop(element, rect);
    }

    const layout = css.layoutOf(display, style);
    const hasRoom = (): boolean => SIDES.some((side) => css.pixels(style(side)) > 2);
    const flows = layout === 'inline' || (layout === 'spaced' && fitsItsLetters(element));
    return {
      layout: flows ? (hasRoom() && !isInWord(element) ? 'spaced' : 'inline') : layout,
      pinned: scene.pinned,
      struck: css.isStruck(style),
      raised: isRaised(element, style),
      keepsLines: css.keepsLines(style),
      masked: css.isMasked(style),
      invisible: invisible && !scene.awaited,
      child: (child) => look(child, scene),
      shows,
      isDrawn: () => (!invisible || scene.awaited) && isPlaced(element.getBoundingClientRect()),
      contents: () => childrenOf(element),
    };
  }

  // A frame shows its parent through, and a dark scheme has a canvas of the browser's choosing.
  const white = view.parent === view && !styleOf(root)('color-scheme').includes('dark');
  return look(root, {
    background: white ? WHITE : undefined,
    area: page,
    positionedArea: page,
    awaited: false,
    painted: false,
    pinned: false,
  });
}

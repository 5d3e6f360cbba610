import { declaredStyles } from '@/page/reading/cascade';
import { backgroundOf, blendsIn, hasImage, isClear, WHITE } from '@/page/reading/colour';
import * as css from '@/page/reading/style';
import { isElement, type Look } from '@/page/reading/tree';

/** What an element hands down to its children. */
interface Scene {
  invisible: boolean;
  tiny: boolean;
  keepsLines: boolean;
  colour: string;
  background: string | undefined;
  /** The element whose declarative shadow root this is, and the one around that. */
  host?: { element: Element; outer: Scene['host'] };
}

const BLOCKS = new Set(
  `html body address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav noscript ol p pre search section summary table tbody td
  text tfoot th thead tr ul`.split(/\s+/),
);
const CONTROLS = new Set(['button', 'input', 'select', 'textarea', 'label']);

/** Judges a fetched page, which has no layout, by what its markup declares. */
export function inertLook(root: Element, withNoscript: boolean): Look | undefined {
  const styleOf = declaredStyles(root.ownerDocument);
  // Behind a stylesheet that was not fetched, white text may well stand on a dark panel.
  const complete = !root.querySelector('link[rel~="stylesheet" i]');

  function look(element: Element, outer: Scene): Look | undefined {
    const tag = element.localName;
    const style = styleOf(element);
    // A page that hides all of itself does so until its scripts have run.
    const whole = tag === 'html' || tag === 'body';
    if (tag === 'noscript' ? !withNoscript : !whole && isHidden(element, style)) return undefined;
    if (!whole && !complete && !style('display') && css.isMarkedHidden(element)) return undefined;

    const visibility = whole ? '' : style('visibility');
    const colour = style('color') || (tag === 'font' && element.getAttribute('color')) || '';
    const layered =
      /absolute|fixed|relative/.test(style('position')) ||
      element.hasAttribute('bgcolor') ||
      (!complete && element.hasAttribute('class'));
    const shadow = Array.from(element.children ?? []).find((child) => child.matches('template[shadowrootmode="open"]'));
    const scene: Scene = {
      invisible: visibility
        ? /hidden|collapse/.test(visibility) && !css.isSetToAppear(element, style)
        : outer.invisible,
      tiny: style('font-size') ? css.isTiny(style) : outer.tiny && (complete || !element.hasAttribute('class')),
      keepsLines: style('white-space') ? css.keepsLines(style) : tag === 'pre' || outer.keepsLines,
      colour: hasImage(style) ? '' : colour || (tag === 'a' || layered ? '' : outer.colour),
      background: backgroundOf(style, layered ? undefined : outer.background),
      host: shadow ? { element, outer: outer.host } : tag === 'slot' ? outer.host?.outer : outer.host,
    };
    const display = style('display') || (BLOCKS.has(tag) ? 'block' : CONTROLS.has(tag) ? 'inline-block' : 'inline');
    return {
      layout: css.layoutOf(display, style),
      pinned: false,
      struck: /^(?:s|del|strike)$/.test(tag) || css.isStruck(style),
      keepsLines: scene.keepsLines,
      masked: css.isMasked(style),
      invisible: scene.invisible,
      child: (child) => look(child, scene),
      shows: () =>
        !scene.invisible && !scene.tiny && !isClear(scene.colour) && !blendsIn(scene.colour, scene.background),
      isDrawn: () => !scene.invisible,
      contents() {
        const assigned = tag === 'slot' && outer.host ? assignedTo(element, outer.host.element) : [];
        return assigned.length
          ? assigned
          : ((shadow as HTMLTemplateElement | undefined)?.content ?? element).childNodes;
      },
    };
  }

  return look(root, { invisible: false, tiny: false, keepsLines: false, colour: '', background: WHITE });
}

function assignedTo(slot: Element, host: Element): Node[] {
  const name = slot.getAttribute('name') ?? '';
  return Array.from(host.childNodes).filter((node) => ((isElement(node) && node.getAttribute('slot')) || '') === name);
}

function isHidden(element: Element, style: css.Style): boolean {
  // React streams late parts of a page as hidden blocks, which its script then moves into place.
  if (element.hasAttribute('hidden')) return !/^S:[\da-f]+$/.test(element.getAttribute('id') ?? '');
  if (element.localName === 'dialog' && !element.hasAttribute('open')) return true;
  if (style('display') === 'none' || style('content-visibility') === 'hidden' || element.hasAttribute('popover'))
    return true;
  if (css.isFaded(style) && !css.isSetToAppear(element, style)) return true;
  return css.isClippedAway(style) || css.isDeclaredAway(style);
}

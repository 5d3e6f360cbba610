// What a control is, told from its markup and so in any language. Only these kinds are used without a question.
import { isField, isToggle, roleOf } from '@/page/controls/roles';
import { tidy } from '@/page/controls/text';
import { closest, drawnText, lineage } from '@/page/drawn';

export const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';

const OPENS = [
  'summary',
  '[aria-expanded]',
  '[aria-haspopup]:not([aria-haspopup=false])',
  '[popovertarget]',
  '[data-toggle]',
  '[data-bs-toggle]',
].join();
const COLUMN_HEADER = 'thead th, th[scope=col], [aria-sort], [role=columnheader]';
const PAGER = '[class*=pagin i], [class*=pager i], [aria-label*=pagin i]';
const LINK_SCRIPTS = '[onclick], [ng-click], [data-action], [data-url], [class*=btn i], [class*=button i]';
const NAVIGATION = 'nav, [role=navigation], [role=tablist]';
const LONGEST_CAPTION = 40;

const textOf = (element: Element): string => tidy(drawnText(element));

/** Inside what it is named for, and not a second thing beside that. */
function fills(element: Element, selector: string): boolean {
  const whole = closest(element, selector);
  return whole !== undefined && textOf(whole) === textOf(element);
}

/** A bar of page numbers and arrows. One that also holds rows of data is more than a pager. */
function turnsPage(element: Element): boolean {
  if (element.matches('[rel~=next], [rel~=prev]')) return true;
  const near = lineage(element).slice(0, 4);
  if (near.some((box) => box.matches(PAGER) && !box.querySelector('h1, h2, h3, p, table, img, [role=row]')))
    return true;
  const number = textOf(element).match(/^\d+$/)?.[0];
  const neighbours = near.slice(0, 2).flatMap((each) => [each.previousElementSibling, each.nextElementSibling]);
  return neighbours.some((each) => each && Math.abs(Number.parseInt(textOf(each), 10) - Number(number)) === 1);
}

/** It only changes what is shown or chosen, and the same click or its neighbour changes that back. */
export const isHarmlessKind = (element: Element): boolean =>
  /^(?:tab|option|treeitem|gridcell)$/.test(roleOf(element)) ||
  isField(element) ||
  isToggle(element) ||
  element.matches(`${OPENS}, [aria-pressed], [role=row], tr`) ||
  fills(element, COLUMN_HEADER) ||
  turnsPage(element);

/** A caption on a padded ground of its own. */
function isDrawnAsButton(link: Element): boolean {
  const { backgroundColor, backgroundImage, paddingLeft, paddingTop } = getComputedStyle(link);
  const hasGround = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage.includes('gradient');
  const isPadded = Number.parseFloat(paddingLeft) >= 8 && Number.parseFloat(paddingTop) >= 4;
  return hasGround && isPadded && textOf(link).length <= LONGEST_CAPTION && !closest(link, NAVIGATION);
}

function isEmptyAnchor(link: Element): boolean {
  const id = link.getAttribute('href')?.match(/^\s*#([^/].*)/)?.[1];
  return id !== undefined && !document.getElementById(id) && document.getElementsByName(id).length === 0;
}

/** A link that is dressed or wired as a button is judged as one. */
export const isButtonLink = (link: Element): boolean =>
  roleOf(link) === 'button' ||
  link.matches(LINK_SCRIPTS) ||
  isEmptyAnchor(link) ||
  closest(link, DIALOG) !== undefined ||
  isDrawnAsButton(link);

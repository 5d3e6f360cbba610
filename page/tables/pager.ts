// The controls that lead to a list's other rows, and the total that the page states.
import { clickRisk } from '@/page/actions/risk';
import { isDisabled } from '@/page/controls/roles';
import { tidy } from '@/page/controls/text';
import { drawnText, isShown, lineage } from '@/page/drawn';
import type { List } from './list';

const CONTROLS = 'a, button, input[type=button], [role=button], [role=link], [onclick]';
const CURRENT = '[aria-current]:not([aria-current=false]), [class*=active i], [class*=current i], [class*=selected i]';
const whole = (words: string): RegExp => new RegExp(`^\\P{L}*(?:go to )?(?:${words})\\P{L}*$`, 'iu');
const WAYS = {
  next: {
    step: 1,
    markup: '[rel~=next], [class*=next i], [class*=next i] > *',
    words: whole(
      '(?:next|older)(?: \\p{L}+)?|далее|дальше|впер[её]д|след(?:ующая)?|下一?[页頁]|次へ|weiter|suivante?|siguiente',
    ),
    arrow: /^[›>→❯]$/,
  },
  back: {
    step: -1,
    markup: '[rel~=prev], [class*=prev i]:not([class*=preview i]), [class*=prev i]:not([class*=preview i]) > *',
    words: whole('(?:prev|previous|newer)(?: \\p{L}+)?|пред(?:ыдущая)?|上一?[页頁]|前へ|précédente?|anterior'),
    arrow: /^[‹<←❮]$/,
  },
};
const MORE = whole(
  '(?:load|show|see|view)(?: \\d+)? more(?: \\p{L}+)?|more(?: results)?|(?:показать|загрузить) ещ[её].{0,20}|' +
    '(?:加载|查看|显示)更多|もっと見る|mehr (?:laden|anzeigen)|(?:voir|afficher|charger) plus|(?:ver|cargar|mostrar) m[áa]i?s',
);
const MORE_MARKUP = /(?:load|show)[-_]?more/i;
const COUNT = /\d{1,3}(?:[,.'\u00a0\u202f]\d{3})+|\d+/.source;
/** "21–40 of 200", with any word for "to" and "of". */
const RANGE = new RegExp(`(${COUNT}) ?(?:[-–—]|\\p{L}{1,4}) ?(${COUNT}) ?(?:\\p{L}{1,5}|/) ?(${COUNT})`, 'u');
const PART = new RegExp(`(?:showing|loaded|показано) (${COUNT}) (?:of|из) (${COUNT})`, 'iu');
const TOTAL = new RegExp(`^\\D{0,16}?(${COUNT}) ?(?!per |pages?\\b|/)\\p{L}[\\p{L} ]{0,24}\\.?$`, 'u');
const SAYS_TOTAL = /result|total|found|item|record|entries|rows|product|найден|всего|共/i;
const LONGEST_LINE = 80;

const namesOf = (control: Element): string[] =>
  [drawnText(control), ...['aria-label', 'title', 'value'].map((name) => control.getAttribute(name))].map(tidy);
const numberOf = (element: Element): number => Number(/^\d+$/.exec(tidy(drawnText(element)))?.[0] ?? Number.NaN);
const isOff = (control: Element): boolean =>
  isDisabled(control) ||
  lineage(control)
    .slice(0, 2)
    .some(({ classList }) => Array.from(classList).some((name) => /disabled$/i.test(name) && !name.includes(':')));

/** Another article is no other page of this list: a page's address is this one's, or has a number. */
function staysWithList(address: string | undefined): boolean {
  if (!address) return true;
  const { origin, pathname } = new URL(address);
  return origin === location.origin && (pathname === location.pathname || /\d/.test(pathname + location.pathname));
}

/** What lies outside the list's rows, the nearest first. */
function around({ box, items }: List, selector: string): Element[] {
  const rows = new Set(items());
  const outside = Array.from(document.body.querySelectorAll(selector)).filter(
    (element) => !lineage(element).some((each) => rows.has(each)) && isShown(element),
  );
  const boxes = lineage(box);
  const distance = (element: Element): number => boxes.findIndex((each) => each.contains(element));
  return outside.sort((a, b) => distance(a) - distance(b));
}

/** In a bar of page numbers, the present one is marked, or is the only one that cannot be used. */
function numberedPages(controls: Element[]): { current: number; pages: Element[] } | undefined {
  const numbers = controls.filter((control) => numberOf(control) > 0);
  for (const bar of new Set(numbers.flatMap((control) => lineage(control).slice(1, 4)))) {
    if (bar.querySelector('tr, h1, h2, h3') || bar.matches('tr, tbody, table')) continue;
    const pages = numbers.filter((control) => bar.contains(control));
    const leaves = Array.from(bar.querySelectorAll('*')).filter((each) => numberOf(each) > 0 && isShown(each));
    const isUsable = (leaf: Element): boolean =>
      pages.some(
        (page) => (page.contains(leaf) || leaf.contains(page)) && !isOff(page) && !page.matches('a:not([href])'),
      );
    const current = numberOf(
      leaves.find((leaf) => leaf.matches(CURRENT)) ?? leaves.find((leaf) => !isUsable(leaf)) ?? bar,
    );
    if (pages.some((page) => Math.abs(numberOf(page) - current) === 1)) return { current, pages };
  }
  return undefined;
}

/** Only a control that is known to be harmless, and never a form's button. */
export function pagerControl(list: List, way: keyof typeof WAYS): Element | undefined {
  const { step, markup, words, arrow } = WAYS[way];
  const controls = around(list, CONTROLS);
  const mayBeUsed = (control: Element): boolean => {
    const { level, leadsTo } = clickRisk(control);
    const isPlain = namesOf(control).some((name) => words.test(name));
    return !isOff(control) && staysWithList(leadsTo) && (level === 'write' || (level === 'unknown' && isPlain));
  };
  const bar = numberedPages(controls);
  if (bar?.current === 1 && way === 'back') return undefined;
  const wanted = bar ? [...(way === 'back' ? [1] : []), bar.current + step] : [];
  const named = controls.filter((control) => namesOf(control).some((name) => words.test(name) || arrow.test(name)));
  const marked = controls.filter((control) => control.matches(markup));
  const numbered = wanted.flatMap((number) => bar?.pages.filter((page) => numberOf(page) === number) ?? []);
  // The list's own control may be there and switched off, and then a carousel's must not stand in for it.
  return numbered.find(mayBeUsed) ?? [named[0] ?? marked[0] ?? []].flat().find(mayBeUsed);
}

export function moreControl(list: List): Element | undefined {
  const last = list.items().at(-1) ?? list.box;
  return around(list, CONTROLS).find((control) => {
    const follows = last.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    const says = namesOf(control).some((name) => MORE.test(name)) || MORE_MARKUP.test(control.id + control.className);
    const risk = follows && says && !isOff(control) && !control.matches('[aria-haspopup]') && clickRisk(control);
    return risk && risk.level !== 'dangerous' && staysWithList(risk.leadsTo);
  });
}

/** `drawn` is how many rows this page has, which a range must agree with. */
export function statedTotal(list: List, drawn: number): number | undefined {
  const count = (digits = ''): number => Number(digits.replace(/\D/g, ''));
  const items = list.items();
  const declared = Number(list.box.getAttribute('aria-rowcount'));
  const headers = list.box.querySelectorAll(':is(tr, [role=row]):has([role=columnheader]), thead > tr');
  const headerRows = new Set(Array.from(headers, (row) => row.getAttribute('aria-rowindex') ?? row)).size;
  const lines = around(list, 'p, span, div, output, small, li, h1, h2, h3, nav')
    .filter((each) => tidy(each.textContent).length <= LONGEST_LINE * 2 && /\d/.test(each.textContent ?? ''))
    .slice(0, 40);
  for (const line of lines) {
    const text = drawnText(line).replace(/[ \t\n]+/g, ' ');
    const [, from, to, total] = RANGE.exec(text) ?? [];
    if (total && count(to) - count(from) + 1 === drawn && count(total) >= count(to)) return count(total);
    const [, part, ofAll] = PART.exec(text) ?? [];
    if (ofAll && count(part) === drawn) return count(ofAll);
  }
  if (declared > headerRows) return declared - headerRows;
  const setSize = Number(items[0]?.getAttribute('aria-setsize'));
  if (setSize > 0) return setSize;
  const totals = lines.flatMap((line) => {
    const own = Array.from(line.childNodes, (node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : ''));
    const text = own
      .join(' ')
      .replace(/[ \t\n]+/g, ' ')
      .trim();
    const isAboutList = SAYS_TOTAL.test(text) || line.matches('[class*=pagin i], [class*=pager i]');
    return isAboutList ? count(TOTAL.exec(text)?.[1]) : [];
  });
  return totals.find((total) => total >= drawn);
}

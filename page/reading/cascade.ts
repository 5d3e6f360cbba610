import { pixels, type Style } from '@/page/reading/style';

interface Rule {
  selector: string;
  rank: number;
  style: CSSStyleDeclaration;
}

const SCREEN_PX = 1280;
const RELEVANT =
  /(?:^|; )(?:display|visibility|opacity|position|left|top|clip|overflow|(?:max-)?(?:width|height)|font|color|background|text-|white-space|trans|animation|-webkit-text-sec)/;

/** The style that a fetched page declares for each element, in its own <style> rules and attributes. */
export function declaredStyles(document: Document): (element: Element) => Style {
  // Rules are filed under one name that the element must have, so that each element tries only a few.
  const filed = new Map<string, Rule[]>();
  let order = 0;

  function file(rules: CSSRuleList): void {
    for (const rule of Array.from(rules)) {
      if (rule instanceof CSSStyleRule) {
        if (!RELEVANT.test(rule.style.cssText)) continue;
        for (const selector of rule.selectorText.match(/(?:\\.|\([^()]*\)|\[[^\]]*\]|[^,])+/g) ?? []) {
          const plain = selector.replace(/\[[^\]]*\]/g, '[]').replace(/(?<!\\)\(.*\)/g, '');
          const key = keyOf(plain);
          const list = filed.get(key) ?? [];
          list.push({ selector, rank: specificity(plain) * 1e6 + order++, style: rule.style });
          filed.set(key, list);
        }
      } else if (rule instanceof CSSMediaRule ? applies(rule.conditionText) : rule instanceof CSSLayerBlockRule) {
        file((rule as CSSGroupingRule).cssRules);
      }
    }
  }

  for (const element of Array.from(document.querySelectorAll('style:not(noscript *)'))) {
    if (applies(element.getAttribute('media') ?? '')) file(parse(element.textContent ?? ''));
  }

  return (element) => {
    const keys = [
      '',
      element.localName,
      `#${element.getAttribute('id')}`,
      ...Array.from(element.classList, (name) => `.${name}`),
    ];
    const styles = keys
      .flatMap((key) => filed.get(key) ?? [])
      .filter(({ selector }) => matches(element, selector))
      .sort((a, b) => b.rank - a.rank)
      .map(({ style }) => style);
    // Parsed here because an extension page's own policy blanks the style attributes of documents that it parses.
    const inline = element.getAttribute('style');
    const own = inline && (parse(`a{${inline}}`)[0] as CSSStyleRule | undefined)?.style;
    if (own) styles.unshift(own);
    return (property) => {
      const setting = styles.filter((style) => style.getPropertyValue(property));
      return (
        (setting.find((style) => style.getPropertyPriority(property)) ?? setting[0])?.getPropertyValue(property) ?? ''
      );
    };
  };
}

/** A constructed sheet ignores @import and belongs to no document, so it loads nothing. */
function parse(text: string): CSSRuleList {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet.cssRules;
}

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false; // It needs its sheet's namespace, or was cut at a nested comma.
  }
}

function keyOf(selector: string): string {
  const subject =
    selector
      .trim()
      .split(/[ >+~]+/)
      .at(-1) ?? '';
  return (subject.match(/[.#](?:\\.|[^.#:[\\])+/) ?? subject.match(/^[\w-]+/))?.[0].replace(/\\(.)/g, '$1') ?? '';
}

function specificity(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return count(/(?<!\\)#/g) * 1e4 + count(/(?<!\\)[.:[]/g) * 100 + count(/(?:^|[ >+~])[a-z]/g);
}

/** Whether a media query holds on a laptop. Anything but a width is taken not to. */
function applies(media: string): boolean {
  return media.split(',').some((query) =>
    query.split(' and ').every((term) => {
      const [, least, most, length] =
        term.match(/\((?:(min-width:|width >=?)|(max-width:|width <=?))\s*([\w.]+)\)/) ?? [];
      if (!length) return /^\s*(?:only )?(?:screen|all|)\s*$/.test(term);
      return least ? SCREEN_PX >= pixels(length) : Boolean(most) && SCREEN_PX <= pixels(length);
    }),
  );
}

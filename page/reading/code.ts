import { type Box, BREAK, boxesIn, isBlock } from '@/page/reading/tree';

const GUTTER = /line-?numbers?-rows|linenos?\b|\bgutter\b|\blnt?\b|\bline-?number\b/i;

/** Backticks enough to enclose any that the code holds. */
export function ticks(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function codeBlock(pre: Box): string {
  const code = codeText(pre).replaceAll(BREAK, '\n').replaceAll('\u00a0', ' ').replace(/^\n+/, '').trimEnd();
  if (!code) return '';
  const fence = ticks(code, 3);
  return `${fence}${language(pre)}\n${code}\n${fence}`;
}

function codeText(pre: Box): string {
  const parts: string[] = [];
  const endLine = (): unknown => /[\n\u2028]/.test(parts.at(-1)?.at(-1) ?? '\n') || parts.push('\n');
  function add(box: Box): void {
    for (const [index, child] of box.children.entries()) {
      if (typeof child === 'string') parts.push(child);
      else if (child.tag === 'br') parts.push('\n');
      else if (
        child.tag !== 'button' &&
        !(GUTTER.test(child.element.getAttribute('class') ?? '') && /^[\d\s]*$/.test(child.element.textContent ?? ''))
      ) {
        const line = isBlock(child) && box.layout !== 'row' && child.tag !== 'td';
        if (line) endLine();
        add(child);
        if (line && typeof box.children[index + 1] !== 'string') endLine();
      }
    }
  }
  add(pre);
  return parts.join('');
}

function language(pre: Box): string {
  const wrapper = pre.element.parentElement;
  for (const element of [
    ...boxesIn(pre)
      .slice(0, 2)
      .map((box) => box.element),
    pre.element,
    wrapper,
    wrapper?.parentElement,
  ]) {
    const marks = `lang-${element?.getAttribute('data-language') ?? element?.getAttribute('data-lang') ?? ''} ${element?.getAttribute('class')}`;
    const name = marks.match(/\b(?:lang|language|highlight-source|highlight)-([\w+#]+)/)?.[1];
    if (name) return name;
  }
  return '';
}

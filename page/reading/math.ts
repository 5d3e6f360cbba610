import { oneLine } from '@/lib/text';

/** A formula as TeX between dollar signs, or nothing if the element is not one. Renderers draw each formula twice. */
export function mathText(element: Element): string | undefined {
  const classes = element.getAttribute('class') ?? '';
  const drawn =
    element.localName === 'mjx-container' || /(?:^|\s)(?:katex|MathJax|mwe-math-element)(?:\s|$)/.test(classes);
  const math = element.localName === 'math' ? element : drawn ? element.querySelector('math') : null;
  if (!math) return undefined;
  const source = math.querySelector('annotation[encoding="application/x-tex"]')?.textContent;
  const fence = math.getAttribute('display') === 'block' ? '$$' : '$';
  return fence + oneLine(source ?? math.getAttribute('alttext') ?? tex(math, 0)) + fence;
}

const MAX_DEPTH = 100;

function tex(element: Element, depth: number): string {
  if (/^(?:annotation|mphantom)/.test(element.localName)) return '';
  if (!element.childElementCount || depth > MAX_DEPTH) return element.textContent?.trim() ?? '';
  const parts = Array.from(element.children, (child) => tex(child, depth + 1));
  const [base = '', first = '', second = ''] = parts;
  switch (element.localName) {
    case 'mfrac':
      return `\\frac{${base}}{${first}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${first}]{${base}}`;
    case 'msup':
    case 'mover':
      return `${base}^{${first}}`;
    case 'msub':
    case 'munder':
      return `${base}_{${first}}`;
    case 'msubsup':
    case 'munderover':
      return `${base}_{${first}}^{${second}}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    default:
      return parts.join('');
  }
}

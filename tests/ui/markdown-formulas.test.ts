import { expect, test } from 'vitest';
import { lex } from '@/ui/markdown/lex';

function formulasIn(text: string) {
  const found: string[] = [];
  JSON.stringify(lex(text), (_, token) => {
    if (token?.type === 'formula') found.push(token.display ? `[${token.tex}]` : token.tex);
    return token;
  });
  return found;
}

test.each([
  ['So \\(x^2\\) and \\[a_1+b_1\\] cost $5 or $10.', ['x^2', '[a_1+b_1]']],
  ['$x^2$, $a*b*c$ and $$\\frac{a}{b}$$', ['x^2', 'a*b*c', '[\\frac{a}{b}]']],
  ['For $5 you get $n$ tries.', ['n']],
  ['面积是$x^2$平方米', ['x^2']],
  ['**The $k$-th** term costs $\\$3 k$', ['k', '\\$3 k']],
  ['Then:\n$$\na\n=\nb\n- c\n$$\nDone.', ['[a\n=\nb\n- c]']],
  ['1. First\n   \\[\n   a \\\\[2pt]\n   + b\n   \\]\n2. Next', ['[a \\\\[2pt]\n+ b]']],
  ['| $a$ | $5 |\n|-|-|\n| $6 | \\(b\\) |', ['a', 'b']],
])('%j holds formulas', (text, formulas) => expect(formulasIn(text)).toEqual(formulas));

test.each([
  '$5 or $10',
  '$5-$10, or $20/$30',
  'US$5 or 6$',
  'From 5$ to 10$.',
  '$HOME/$USER and $A/$(pwd)',
  '\\$x\\$',
  '`$x$` and $5 for `a$`',
  '```\n$$x$$\n```',
  'Cheap ($$) or dear ($$$), and the other is $$.',
  'As shown \\[1\\] \\[citation needed\\]',
  '$$ never closed\n\nhere $$',
])('%j holds none', (text) => expect(formulasIn(text)).toEqual([]));

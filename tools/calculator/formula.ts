import type { MathNode } from 'mathjs';
import { mathjs } from './mathjs';
import { invalid } from './refusals';
import { tokenise } from './tokens';
import { Translation } from './translation';
import { normalise } from './typed-text';
import type { Term } from './units';

export interface Formula {
  tree: MathNode;
  /** What each symbol in the tree that is not a constant stands for. */
  units: Map<string, Term[]>;
  /** In the order in which they were typed. */
  currencies: string[];
  /** How something was read that could have been meant otherwise. */
  notes: string[];
}

function parse(text: string): MathNode {
  try {
    return mathjs().parse(text);
  } catch {
    throw invalid('An operator or a value is missing or out of place. Write it like (100 + 200) * 0.85.');
  }
}

export function readFormula(expression: string, language: string): Formula {
  const notes = new Set<string>();
  const tokens = tokenise(normalise(expression), language, notes);
  if (tokens.length === 0) throw invalid('The expression is empty. Write one like (100 + 200) * 0.85.');
  const { output, units } = new Translation(tokens);
  const currencies = [...units.values()].flat().flatMap(({ unit }) => (unit.size ? [] : unit.name));
  return { tree: parse(output.join(' ')), units, currencies: [...new Set(currencies)], notes: [...notes] };
}

import type { MathNode } from 'mathjs';
import { forBoth, type Note } from '@/lib/words';
import { mathjs } from './mathjs';
import { Reader } from './reader';
import { invalid } from './refusals';
import { tokenise } from './tokens';
import { translate } from './translation';
import { normalise } from './typed-text';
import type { Term } from './units';

export interface Formula {
  tree: MathNode;
  /** What each symbol in the tree that is not a constant stands for. */
  units: Map<string, Term[]>;
  /** In the order in which they were typed. */
  currencies: string[];
  /** How something was read that could have been meant otherwise. */
  notes: Note[];
}

/** Their British namesakes differ in size. */
const US_MEASURES = /^(gal|gallon|pt|pint|qt|quart|cup|floz|fluidounce|ton)s?$/;

function parse(text: string): MathNode {
  try {
    return mathjs().parse(text);
  } catch {
    throw invalid('An operator or a value is missing or out of place. Write it like (100 + 200) * 0.85.');
  }
}

export function readFormula(expression: string, language: string): Formula {
  const notes: Note[] = [];
  const tokens = tokenise(normalise(expression), language, notes);
  if (tokens.length === 0) throw invalid('The expression is empty. Write one like (100 + 200) * 0.85.');
  const reader = new Reader(tokens);
  const tree = parse(translate(reader));
  const { units } = reader;
  const used = [...units.values()].flat().map(({ unit }) => unit);
  if (used.some(({ name }) => US_MEASURES.test(name))) notes.push(forBoth('In US measures.'));
  const currencies = new Set(used.filter(({ size }) => !size).map(({ name }) => name));
  return { tree, units, currencies: [...currencies], notes };
}

// Walks the tree itself, so that the nodes, operators and functions named here are all that can run.

import type { ConstantNode, FunctionNode, MathNode, OperatorNode, ParenthesisNode, SymbolNode } from 'mathjs';
import { forBoth, type Note } from '@/lib/words';
import { permutations } from './counting';
import type { Formula } from './formula';
import { CONSTANTS, findFunction } from './functions';
import {
  alike,
  amountIn,
  plain,
  product,
  type Quantity,
  quotient,
  raised,
  simplified,
  soleUnit,
  type Worth,
} from './quantity';
import { add, divide, exact, integer, multiply, ONE, type Real, remainder, settled, signOf } from './real';
import { ambiguous, invalid, tooLarge } from './refusals';
import { findUnit, type Term } from './units';

/** Every step is short, but a long expression can hold a thousand slow ones. */
const TIME_LIMIT_MS = 2000;

interface Scope {
  formula: Formula;
  worth: Worth;
  notes: Note[];
}

const radian = (): Term[] => findUnit('rad') ?? [];
const number = (quantity: Quantity, { worth }: Scope): Real => amountIn(quantity, [], worth);
const negated = (quantity: Quantity): Quantity => ({ ...quantity, amount: quantity.amount.neg() });

function sum(a: Quantity, b: Quantity, subtracting: boolean, scope: Scope): Quantity {
  const signed = (amount: Real): Real => (subtracting ? amount.neg() : amount);
  if (b.role === 'percentage' && a.role !== 'percentage') {
    return { terms: a.terms, amount: multiply(a.amount, add(ONE, signed(b.amount))) };
  }
  const amount = add(a.amount, signed(amountIn(b, a.terms, scope.worth)));
  const [first, second] = [soleUnit(a.terms), soleUnit(b.terms)];
  if (first?.name !== second?.name && (first?.offset || second?.offset)) {
    throw ambiguous(`${first?.name} with ${second?.name}`, 'both temperatures in one scale');
  }
  const isDifference =
    subtracting && a.role !== 'difference' && b.role !== 'difference' && alike(a.terms, findUnit('K') ?? []);
  return { amount, terms: a.terms, role: isDifference ? 'difference' : a.role === b.role ? a.role : undefined };
}

function converted(from: Quantity, to: Quantity, scope: Scope): Quantity {
  if (to.terms.length === 0 || !settled(to.amount).equals(1)) {
    throw invalid('Only a unit may follow "to". Bracket the conversion, as in (5 km to mi) * 2.');
  }
  if (from.role === 'difference') scope.notes.push(forBoth('Converted as a difference of temperatures.'));
  // The inverse functions give plain radians: asin(0.5) to deg.
  const source = from.terms.length === 0 && alike(to.terms, radian()) ? { ...from, terms: radian() } : from;
  return { amount: amountIn(source, to.terms, scope.worth), terms: to.terms, role: 'converted' };
}

function modulo(a: Quantity, b: Quantity, scope: Scope): Quantity {
  if (signOf(a.amount) * signOf(b.amount) < 0) scope.notes.push(forBoth("The remainder has the divisor's sign."));
  return { amount: remainder(a.amount, amountIn(b, a.terms, scope.worth)), terms: a.terms };
}

const OPERATORS: Record<string, (scope: Scope, a: Quantity, b: Quantity) => Quantity> = {
  unaryPlus: (_, a) => a,
  unaryMinus: (_, a) => negated(a),
  factorial: (scope, a) => plain(permutations(number(a, scope))),
  add: (scope, a, b) => sum(a, b, false, scope),
  subtract: (scope, a, b) => sum(a, b, true, scope),
  multiply: (_, a, b) => product(a, b),
  divide: (_, a, b) => quotient(a, b),
  pow: (scope, a, b) => raised(simplified(a, scope.worth), number(b, scope)),
  mod: (scope, a, b) => modulo(a, b, scope),
  to: (scope, a, b) => converted(a, b, scope),
  // The two that the translation borrows for "15%" and "15% off 80".
  ctranspose: (scope, a) => ({ ...plain(divide(number(a, scope), integer(100))), role: 'percentage' }),
  dotMultiply(scope, a, b) {
    if (a.role !== 'percentage') throw invalid('"off" needs a percentage, as in 15% off 80.');
    return sum(b, a, true, scope);
  },
};

function call(name: string, values: Quantity[], scope: Scope): Quantity {
  const definition = findFunction(name);
  const [first, second] = values;
  if (!definition || !first || values.length < definition.arity[0] || values.length > definition.arity[1]) {
    throw invalid(`${name}() cannot take ${values.length} arguments. Write numbers like 1280.5, with ", " between.`);
  }
  if (name === 'log' && values.length === 1)
    scope.notes.push(forBoth('log is the natural logarithm; log10 is base 10.'));
  if (['std', 'stdev', 'variance'].includes(name)) scope.notes.push(forBoth('Of a sample (n - 1).'));
  const { units, root, apply } = definition;
  const { amount, terms } = simplified(first, scope.worth);
  if (root) return raised({ amount, terms }, divide(ONE, integer(root)));
  if (name === 'modulo' && second) return modulo(first, second, scope);
  if (units === 'angle') {
    if (terms.length === 0 && settled(amount).d === 1n && settled(amount).n > 6n)
      scope.notes.push(forBoth('The angle is in radians.'));
    return plain(apply(terms.length === 0 ? amount : amountIn(first, radian(), scope.worth)));
  }
  const amounts = values.map((value, index) => {
    const hasUnit = units === 'shared' || (units === 'kept' && index === 0);
    return amountIn(value, hasUnit ? terms : [], scope.worth);
  });
  return { amount: apply(...amounts), terms: units ? terms : [] };
}

/** One node's value, given its children's. */
function apply(node: MathNode, values: Quantity[], scope: Scope): Quantity {
  switch (node.type) {
    case 'ConstantNode':
      return plain(exact(String((node as ConstantNode).value)));
    case 'ParenthesisNode':
      return values[0] as Quantity;
    case 'SymbolNode': {
      const { name } = node as SymbolNode;
      const [terms, constant] = [scope.formula.units.get(name), CONSTANTS.get(name)];
      if (terms) return { amount: ONE, terms };
      if (constant) return plain(constant());
      break;
    }
    case 'FunctionNode':
      return call((node as FunctionNode).fn.name, values, scope);
    case 'OperatorNode': {
      const operator = OPERATORS[(node as OperatorNode).fn];
      if (operator) return operator(scope, ...(values as [Quantity, Quantity]));
    }
  }
  throw invalid('That is not one arithmetic expression. Write it like (100 + 200) * 0.85.');
}

const childrenOf = (node: MathNode): MathNode[] =>
  node.type === 'ParenthesisNode' ? [(node as ParenthesisNode).content] : ((node as Partial<OperatorNode>).args ?? []);

/** Without recursion, since a long sum is as deep a tree as it has terms. */
function walk(scope: Scope): Quantity {
  const deadline = Date.now() + TIME_LIMIT_MS;
  const parentsFirst: MathNode[] = [];
  const pending = [scope.formula.tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    parentsFirst.push(node);
    pending.push(...childrenOf(node));
  }
  const values: Quantity[] = [];
  for (const node of parentsFirst.reverse()) {
    if (Date.now() > deadline) throw tooLarge('The expression takes too long. Work in steps.');
    values.push(apply(node, values.splice(values.length - childrenOf(node).length), scope));
  }
  return values[0] as Quantity;
}

export function evaluate(formula: Formula, worth: Worth): { result: Quantity; notes: Note[] } {
  const scope = { formula, worth, notes: [...formula.notes] };
  return { result: simplified(walk(scope), worth), notes: scope.notes };
}

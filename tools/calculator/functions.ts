import { cosh, exp, inverse, ln, log, sinh, tan, tanh, wave } from './analysis';
import { combinations, permutations, whole } from './counting';
import {
  add,
  approximate,
  checked,
  Decimal,
  divide,
  integer,
  multiply,
  ONE,
  pi,
  power,
  type Real,
  remainder,
  requirePrecise,
  settled,
  signOf,
  subtract,
} from './real';
import { invalid } from './refusals';

export interface MathFunction {
  /** The fewest and the most arguments. */
  arity: [number, number];
  /** `kept`: the result has the first argument's unit. `shared`: all arguments are converted to it first. */
  units?: 'kept' | 'shared' | 'angle';
  /** The function is this power, which applies to units too. */
  root?: number;
  apply(...values: Real[]): Real;
}

type Apply = MathFunction['apply'];
const one = (apply: Apply, units?: MathFunction['units']): MathFunction => ({ arity: [1, 1], apply, units });
const two = (apply: Apply, units?: MathFunction['units']): MathFunction => ({ arity: [2, 2], apply, units });
const many = (apply: Apply, units?: MathFunction['units']): MathFunction => ({ arity: [1, Infinity], apply, units });

const sum = (...values: Real[]): Real => values.reduce(add);
const mean = (...values: Real[]): Real => divide(sum(...values), integer(values.length));
const root = (x: Real, degree: Real): Real => power(x, divide(ONE, degree));
const square = (x: Real): Real => multiply(x, x);
const sorted = (values: Real[]): Real[] =>
  values
    .map((value) => ({ value, key: settled(value) }))
    .sort((a, b) => a.key.compare(b.key))
    .map(({ value }) => value);
const median = (...values: Real[]): Real =>
  mean(...sorted(values).slice(Math.ceil(values.length / 2) - 1, Math.floor(values.length / 2) + 1));

function variance(...values: Real[]): Real {
  const centre = mean(...values);
  return divide(sum(...values.map((x) => square(subtract(x, centre)))), integer(values.length - 1));
}

function rounding(toWhole: (x: ReturnType<typeof settled>) => Real): MathFunction {
  const apply = (x: Real, places: Real = integer(0)): Real => {
    if (whole(places).n > 100n) throw invalid('Round to at most 100 places.');
    const scale = power(integer(10), whole(places));
    return divide(toWhole(settled(requirePrecise(multiply(x, scale)))), scale);
  };
  return { arity: [1, 2], units: 'kept', apply };
}

const FUNCTIONS: Record<string, MathFunction> = {
  abs: one((x) => x.abs(), 'kept'),
  sign: one((x) => integer(signOf(x))),
  round: rounding((x) => x.abs().round().mul(x.s)),
  floor: rounding((x) => x.floor()),
  'ceil ceiling': rounding((x) => x.ceil()),
  'trunc fix': rounding((x) => x.abs().floor().mul(x.s)),
  sqrt: { ...one((x) => root(x, integer(2))), root: 2 },
  cbrt: { ...one((x) => root(x, integer(3))), root: 3 },
  'root nthroot': two(root),
  'pow power': two(power),
  'mod modulo': two(remainder, 'shared'),
  exp: one(exp),
  ln: one(ln),
  log: { arity: [1, 2], apply: (x: Real, base?: Real) => (base ? log(x, base) : ln(x)) },
  'log10 lg': one((x) => log(x, integer(10))),
  log2: one((x) => log(x, integer(2))),
  sin: one((x) => wave('sin', x), 'angle'),
  cos: one((x) => wave('cos', x), 'angle'),
  'tan tg': one(tan, 'angle'),
  'cot ctg': one((x) => divide(wave('cos', x), wave('sin', x)), 'angle'),
  'asin arcsin': one((x) => inverse('asin', x)),
  'acos arccos': one((x) => inverse('acos', x)),
  'atan arctan': one((x) => inverse('atan', x)),
  atan2: two((y, x) => checked(Decimal.atan2(approximate(y), approximate(x)))),
  sinh: one(sinh),
  cosh: one(cosh),
  tanh: one(tanh),
  asinh: one((x) => inverse('asinh', x)),
  acosh: one((x) => inverse('acosh', x)),
  atanh: one((x) => inverse('atanh', x)),
  radians: one((x) => divide(multiply(x, pi()), integer(180))),
  degrees: one((x) => divide(multiply(x, integer(180)), pi())),
  factorial: one(permutations),
  'combinations comb ncr': two(combinations),
  'permutations perm npr': two(permutations),
  gcd: many((...values) => values.map(whole).reduce((a, b) => a.gcd(b))),
  lcm: many((...values) => values.reduce((a, b) => checked(whole(a).lcm(whole(b))), ONE)),
  min: many((...values) => sorted(values)[0] as Real, 'shared'),
  max: many((...values) => sorted(values).at(-1) as Real, 'shared'),
  sum: many(sum, 'shared'),
  'mean avg average': many(mean, 'shared'),
  median: many(median, 'shared'),
  variance: { arity: [2, Infinity], apply: variance },
  'std stdev': { arity: [2, Infinity], units: 'shared', apply: (...values) => root(variance(...values), integer(2)) },
  hypot: many((...values) => root(sum(...values.map(square)), integer(2)), 'shared'),
};

const BY_NAME = new Map(
  Object.entries(FUNCTIONS).flatMap(([names, definition]) => names.split(' ').map((name) => [name, definition])),
);

export const findFunction = (name: string): MathFunction | undefined => BY_NAME.get(name.toLowerCase());

export const CONSTANTS = new Map<string, () => Real>([
  ['pi', pi],
  ['tau', () => pi().mul(2)],
  ['e', () => exp(ONE)],
]);

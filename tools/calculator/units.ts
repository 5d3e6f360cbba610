import type { UnitComponent, UnitPrefix } from 'mathjs';
import { findCurrency, isCurrencyCode } from './currencies';
import { mathjs } from './mathjs';
import { divide, exact, integer, multiply, pi, type Real } from './real';

export interface Unit {
  name: string;
  /** The power of each base dimension: mathjs's nine, then money. */
  dimensions: number[];
  /** In base units. A currency has none: it comes from a rate. */
  size?: Real;
  /** For °C and °F: how far their zero is above absolute zero. */
  offset?: Real;
}

export interface Term {
  unit: Unit;
  power: number;
}

const MONEY = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
export const PERCENT: Unit = { name: '%', dimensions: MONEY.map(() => 0), size: exact('0.01') };

/** Spellings that mathjs lacks or reads as something rarer: to it, C is a coulomb. Looked up in lower case. */
const SPELLINGS: Record<string, string> = {
  degC: 'c degc celsius centigrade',
  degF: 'f degf fahrenheit',
  'mi/h': 'mph',
  'mi/gal': 'mpg',
  'km/h': 'kph kmh kmph',
  'nmi/h': 'knot knots kt kts',
  'kb/s': 'kbps',
  'Mb/s': 'mbps',
  'Gb/s': 'gbps',
  lb: 'pound pounds',
  stone: 'st stones',
  hectare: 'ha',
  year: 'yr yrs',
  week: 'wk',
  m: 'metre metres м',
  km: 'kilometre kilometres kms км',
  cm: 'centimetre centimetres см',
  mm: 'millimetre millimetres мм',
  kg: 'kilo kilos kgs кг',
  g: 'г',
  L: 'л',
  teaspoon: 'tsp',
  tablespoon: 'tbsp',
  kWh: 'kwh',
  kW: 'kw',
  kPa: 'kpa',
  ohm: 'ω',
};
/** People write gb for gigabytes; Gb stays gigabits. */
const BYTES = /^(KB|[kmgt]b)$/;

const EXTRA_UNITS = new Map<string, [size: string, of: string]>([
  ['nmi', ['1852', 'm']],
  ['cal', ['4.184', 'J']],
  ['kcal', ['4184', 'J']],
]);
/** The parts of a turn. mathjs has their sizes only to the precision of a double. */
const PER_TURN: [RegExp, number][] = [
  [/^deg/, 360],
  [/^grad/, 400],
  [/^cycle/, 1],
  [/^arcmin/, 21_600],
  [/^arcsec/, 1_296_000],
];

/** The package's types have the prefix as a string. */
type Component = Pick<UnitComponent, 'unit'> & { prefix: UnitPrefix };

function known(name: string): Unit | undefined {
  const extra = EXTRA_UNITS.get(name);
  if (extra) return { ...(known(extra[1]) as Unit), name, size: exact(extra[0]) };
  if (!/^[a-z][a-z\d]*$/i.test(name) || !mathjs().Unit.isValuelessUnit(name)) return undefined;

  const { dimensions, units } = mathjs().Unit.parse(name);
  const { unit, prefix } = units[0] as unknown as Component;
  const isAngle = unit.base.key === 'ANGLE';
  const perTurn = isAngle && PER_TURN.find(([pattern]) => pattern.test(unit.name))?.[1];
  const isFahrenheit = /^(deg[FR]|fahrenheit|rankine)$/.test(unit.name);
  let size: Real;
  if (perTurn) size = divide(pi().mul(2), integer(perTurn));
  else size = isFahrenheit ? divide(integer(5), integer(9)) : exact(String(unit.value));
  // A binary prefix such as Ei is exact as a double, but not in its shortest spelling.
  const scale = /i$/.test(prefix.name) && prefix.value > 1 ? integer(prefix.value) : exact(prefix.value);
  return {
    name,
    dimensions: [...dimensions, 0],
    size: multiply(size, scale),
    offset: unit.offset ? divide(exact(unit.offset), scale) : undefined,
  };
}

const currency = (code?: string): Unit | undefined => (code ? { name: code, dimensions: MONEY } : undefined);

/** A name can stand for a ratio of units, as mph does. */
export function findUnit(typed: string): Term[] | undefined {
  // CUP is a currency and cup a unit.
  if (isCurrencyCode(typed)) return [{ unit: currency(typed) as Unit, power: 1 }];
  const lower = typed.toLowerCase();
  const spelling = Object.entries(SPELLINGS).find(([, names]) => names.split(' ').includes(lower))?.[0];
  if (spelling) {
    const name = typed.endsWith('Bps') ? spelling.replace('b', 'B') : spelling;
    return name.split('/').map((part, index) => ({ unit: known(part) as Unit, power: index === 0 ? 1 : -1 }));
  }
  if (BYTES.test(typed)) return [{ unit: known(typed.toUpperCase().replace('K', 'k')) as Unit, power: 1 }];
  const unit = known(typed.replace(/^μ/, 'u')) ?? known(lower) ?? currency(findCurrency(typed));
  return unit && [{ unit, power: 1 }];
}

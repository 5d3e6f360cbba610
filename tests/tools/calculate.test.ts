import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calculate } from '@/tools/calculator/calculate';
import { withServices } from './with-services';

const { call, failure } = await withServices();
const calc = (expression, options) => call(calculate, { expression }, options);
const refusal = (expression, options) => failure(calculate, { expression }, options);

test.each([
  ['0.1 + 0.2', '0.3'],
  ['(100+200)*0.85', '255'],
  ['1/3*3', '1'],
  ['10**21', '1000000000000000000000'],
  ['2^100', '1267650600228229401496703205376'],
  ['25!', '15511210043330985984000000'],
  ['1.05^10', '1.62889462677744140625'],
  ['-2^2', '-4'],
  ['2^3^2', '512'],
  ['2^-2', '0.25'],
  ['(-8)^(1/3)', '-2'],
  ['sqrt(2.25)', '1.5'],
  ['2^10000 mod 7', '2'],
  ['log10(1000)', '3'],
  ['log(8, 2)', '3'],
  ['round(1.005, 2)', '1.01'],
  ['round(-2.5)', '-3'],
  ['floor(sqrt(2)^2)', '2'],
  ['combinations(52, 5)', '2598960'],
  ['lcm(4, 6) + gcd(12, 18)', '18'],
  ['median(1, 3, 2, 4)', '2.5'],
  ['1e-30', '1e-30'],
  ['10 % 3', '1'],
  ['10%3', '1'],
  ['mod(7, 3)', '1'],
  ['15% of 80', '12'],
  ['200 - 10%', '180'],
  ['200 * 10%', '20'],
  ['200-10%-5', '175'],
  ['100 + 10% + 10%', '121'],
  ['200 - 10% of 50', '195'],
  ['20% off 80', '64'],
  ['10% + 5%', '0.15'],
  ['25/200 in %', '12.5%'],
])('%s is exactly %s', async (expression, value) => {
  expect(await calc(expression)).toEqual({ value });
});

test.each([
  ['1,280.50 * 2', '2561'],
  ['1.280,50 * 2', '2561'],
  ['1 280,50 € * 2', '2561 EUR'],
  ['18 999 + 1', '19000'],
  ['0,5 * 4', '2'],
  ['1’000 + 1', '1001'],
  ['1,280', '1280'],
  ['1.280', '1.28'],
  ['1.000.000', '1000000'],
  ['12,34,567.89', '1234567.89'],
  ['0.000 001', '0.000001'],
  ['3×4−2÷4', '11.5'],
  ['3x4', '12'],
  ['0x1F', '31'],
  ['5²', '25'],
  ['2 × 10⁻³', '0.002'],
  ['1½ + 1 1/2', '3'],
  ['2√9', '6'],
  ['（１２＋３）＊２＝', '30'],
  ['١٢ + ٣', '15'],
  ['=2(3+4)', '14'],
  ['10!/(3!7!)', '120'],
  ['Math.SQRT(16)', '4'],
  ['10 / 2 million', '0.000005'],
  ['$5k * 2', '10000 USD'],
  ['max(1,2,3)', '3'],
  ['max(100,200)', '200'],
  ['round(3.14159,2)', '3.14'],
  ['round(1,280.56, 1)', '1280.6'],
  ['sqrt(1,024)', '32'],
  ['sum(1,5; 2,5)', '4'],
  ['mean([1, 2, 6])', '3'],
])('%s, as typed, gives %s', async (expression, value) => {
  expect((await calc(expression)).value).toBe(value);
});

test.each([
  ['5 km in m', '5000 m'],
  ['5 in in cm', '12.7 cm'],
  ['6 ft in in', '72 in'],
  ['3 in + 2 in', '5 in'],
  ['5 ft 3 in to cm', '160.02 cm'],
  ['5\'10" to cm', '177.8 cm'],
  ['1 h 30 min to min', '90 min'],
  ['212 °F to °C', '100 °C'],
  ['-40 C to F', '-40 °F'],
  ['20℃ in K', '293.15 K'],
  ['(30 °C - 20 °C) to °F', '18 °F'],
  ['60 mph to km/h', '96.56064 km/h'],
  ['100 km / 50 km/h', '2 h'],
  ['9.8 m/s² * 3 s', '29.4 m/s'],
  ['3 m * 20 cm', '0.6 m^2'],
  ['1000 kg/m^3 * 2 L', '2 kg'],
  ['10 GB / 100 Mbps', '800 s'],
  ['5 gb to mb', '5000 MB'],
  ['5 kN to N', '5000 N'],
  ['2 KG to g', '2000 g'],
  ['sqrt(16 m^2)', '4 m'],
  ['min(5 min, 1 h)', '5 min'],
  ['$20/h * 8 h', '160 USD'],
])('with units, %s is %s', async (expression, value) => {
  expect((await calc(expression)).value).toBe(value);
});

test.each([
  ['1/3', '0.333333333333333', 'Rounded from 1/3.'],
  ['10^20/3', '33333333333333333333.33', 'Rounded.'],
  ['√2', '1.4142135623731', 'Rounded.'],
  ['sin(pi)', '0', 'Rounded.'],
  ['sqrt(2)^2 - 2', '0', 'Rounded.'],
  ['sin(30°)', '0.5', 'Rounded.'],
  ['asin(0.5) to deg', '30 deg', 'Rounded.'],
  ['(1 + 0.05/365)^(365*30)', '4.48122868852452', 'Rounded.'],
  ['sinh(20000)', '3.87800236299343e+8685', 'Rounded.'],
  ['-7 % 3', '2', "divisor's sign"],
  ['7 % -3', '-2', "divisor's sign"],
  ['sin(30)', '-0.988031624092862', 'radians'],
  ['log(100)', '4.60517018598809', 'natural'],
  ['max(1,280)', '280', 'separate its arguments'],
  ['1 gal to L', '3.785411784 L', 'US'],
])('%s is %s, with a note', async (expression, value, note) => {
  expect(await calc(expression)).toEqual({ value, note: expect.stringContaining(note) });
});

const REFUSED = {
  ambiguous: [
    '1.280 + 0,5',
    'sum(1,000,2,000)',
    'sum(1,200, 3,400)',
    '10%-3',
    '15% 80',
    '5!!',
    '¥100',
    '20 °C + 5 °F',
    '2024-01-05',
  ],
  undefined_result: [
    '1/0',
    '0/0',
    '5 % 0',
    '0^-1',
    '1/sin(pi)',
    'tan(pi/2)',
    'sqrt(-1)',
    'ln(0)',
    'asin(2)',
    '0.5!',
    '(-1)!',
  ],
  too_large: [
    '9^9^9',
    '1e9!',
    '2^1e100',
    'combinations(1e9, 5e8)',
    'sinh(1e5)',
    'sin(1e9000)',
    '1e99999999999999999999',
    '1e-99999999999999999999',
    '(pi + 1e200) - 1e200',
  ],
  invalid_expression: [
    '',
    ' ',
    '5 +',
    '(1',
    '1)',
    '2 3',
    '1,2,3',
    '01.02.2024',
    '1;2',
    '1:1e9',
    'zeros(1e5, 1e5)',
    '[[1, 2], [3, 4]]',
    'a = 5',
    'f(x) = x',
    'pi.e',
    'constructor',
    'evaluate(1)',
    'import(1)',
    'createUnit(1)',
    'unit0',
    'sqrt 4',
    'sqrt(1, 2)',
    '5 kg to m',
    '5 kg + 3',
    '5 m to 2 cm',
  ],
};

test.each(Object.entries(REFUSED).flatMap(([code, list]) => list.map((expression) => [expression, code])))(
  '%j is refused as %s',
  async (expression, code) => {
    expect(await refusal(expression)).toMatchObject({ code, retryable: false });
  },
);

test.each(['\u00a0', '\u202f', '\u2009', '\u3000', '\t'])(
  'the space %j groups digits like any other',
  async (space) => {
    expect(await calc(`\ufeff18${space}999${space}+${space}1\r\n`)).toEqual({ value: '19000' });
  },
);

test('1,280 is ambiguous where the comma is decimal, unless another number settles it', async () => {
  expect(await refusal('1,280 * 2', { language: 'ru' })).toMatchObject({
    code: 'ambiguous',
    message: expect.stringContaining('1280 or 1.2800'),
  });
  expect(await calc('1,280 * 0.5', { language: 'ru' })).toEqual({ value: '640' });
});

test('18.999 is ambiguous only where the point groups thousands', async () => {
  expect(await refusal('18.999 * 2', { language: 'de' })).toMatchObject({ code: 'ambiguous' });
  expect(await calc('18.999 * 2', { language: 'ru' })).toEqual({ value: '37.998' });
});

test('the longest sum is computed, and deeper or longer input is refused', async () => {
  expect(await calc(Array(2000).fill(1).join('+'))).toEqual({ value: '2000' });
  expect(await refusal(`${'('.repeat(1000)}1${')'.repeat(1000)}`)).toMatchObject({ code: 'too_large' });
  expect(calculate.input.safeParse({ expression: '1'.repeat(4001) }).success).toBe(false);
});

test('an expression of many slow steps is given up', async () => {
  expect(await refusal(Array(240).fill('7^11000/3^20000').join('+'))).toMatchObject({ code: 'too_large' });
});

test('arithmetic on decimals agrees with exact arithmetic on BigInt', async () => {
  const decimal = (n: bigint, places: number) => {
    const digits = `${n < 0n ? -n : n}`.padStart(places + 1, '0');
    const point = digits.length - places;
    return `${n < 0n ? '-' : ''}${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
  };
  const literal = fc
    .tuple(fc.bigInt(-(10n ** 20n), 10n ** 20n), fc.nat(4))
    .map(([n, places]) => ({ text: `(${decimal(n, places)})`, n, d: 10n ** BigInt(places) }));
  const combine = ([a, operator, b]) => {
    const text = `(${a.text} ${operator} ${b.text})`;
    const [x, y, d] = [a.n * b.d, b.n * a.d, a.d * b.d];
    if (operator === '*') return { text, n: a.n * b.n, d };
    if (operator === '+' || operator === '-') return { text, n: operator === '+' ? x + y : x - y, d };
    if (y === 0n) return a;
    return operator === '/' ? { text, n: y < 0n ? -x : x, d: y < 0n ? -y : y } : { text, n: ((x % y) + y) % y, d };
  };
  const tree = (depth) =>
    depth === 0
      ? literal
      : fc.oneof(literal, fc.tuple(tree(depth - 1), fc.constantFrom(...'+-*/%'), tree(depth - 1)).map(combine));

  await fc.assert(
    fc.asyncProperty(tree(3), async ({ text, n, d }) => {
      const { value, note = '' } = await calc(text);
      const [mantissa, exponent = 0] = value.split('e');
      const shown = BigInt(mantissa.replace('.', ''));
      const scale = 10n ** BigInt((mantissa.split('.')[1]?.length ?? 0) - Number(exponent));
      const size = (x) => (x < 0n ? -x : x);
      const error = size(shown * d - n * scale);
      expect(note.includes('Rounded')).toBe(error !== 0n);
      expect(error * 10n ** 14n <= size(n * scale)).toBe(true);
      if (n % d === 0n) expect(value).toBe(`${n / d}`);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('any string of symbols and words gives a value or a refusal, never a crash', async () => {
  const pieces = [
    ...'0129+-*/^%!(),;.√²$ ',
    'pi',
    'e',
    ' in ',
    ' to ',
    ' of ',
    ' off ',
    ' mod ',
    'km',
    '°C',
    'max(',
    'ln(',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), async (parts) => {
      const outcome = await calc(parts.join('')).catch((error) => error);
      expect(outcome.value ?? outcome.failure?.code ?? outcome.stack).toMatch(/^(-?\d[^\n]*|[a-z_]+)$/);
    }),
    { seed: 7, numRuns: 1000 },
  );
});

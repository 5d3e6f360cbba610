// A schema's patterns come from outside, and the browser's own engine can backtrack on one for years. So the validator
// is shown none of them: they run in RE2, whose time is at most the pattern's size times the text's length.
import { format, type OutputUnit, type Schema } from '@cfworker/json-schema';
import { RE2JS } from 're2js';
import { isRecord } from '@/lib/json';

const LONGEST_PATTERN = 1000;
/** For one value, in RE2's instructions times characters: a second or two at the worst. */
const MOST_WORK = 50_000_000;
const WORK_TO_COMPILE = 100;
/** The validator goes through all of a schema's `properties` for each object. */
const MOST_NAMES = 2000;
const FORMAT = 'pattern ';

/** Throws for one that cannot be run in bounded time, such as one with a lookahead or a back-reference. */
export function compilePattern(pattern: string): RE2JS {
  if (pattern.length > LONGEST_PATTERN) throw new Error(`more than ${LONGEST_PATTERN} characters`);
  return RE2JS.compile(RE2JS.translateRegExp(pattern), RE2JS.LOOKBEHINDS);
}

/** Undefined if it cannot be told. Such a pattern is its author's to enforce. */
type Matches = (pattern: string, text: string) => boolean | undefined;

function matcher(): Matches {
  const engines = new Map<string, RE2JS | undefined>();
  let work = 0;
  function engineFor(pattern: string): RE2JS | undefined {
    if (engines.has(pattern) || work > MOST_WORK) return engines.get(pattern);
    try {
      const engine = compilePattern(pattern);
      work += engine.programSize() * WORK_TO_COMPILE;
      engines.set(pattern, engine);
    } catch {
      work += pattern.length * WORK_TO_COMPILE;
      engines.set(pattern, undefined);
    }
    return engines.get(pattern);
  }
  return (pattern, text) => {
    const engine = engineFor(pattern);
    const cost = (engine?.programSize() ?? 0) * (text.length + 1);
    if (!engine || work + cost > MOST_WORK) return undefined;
    work += cost;
    return engine.test(text);
  };
}

function fieldNames(value: unknown, names = new Set<string>()): Set<string> {
  if (isRecord(value)) for (const name of Object.keys(value)) names.add(name);
  if (typeof value === 'object' && value) for (const inner of Object.values(value)) fieldNames(inner, names);
  return names;
}

/** Turns `patternProperties` into the `properties` that they stand for among `names`. */
function spellOut(schema: Schema, names: Set<string>, matches: Matches): void {
  const properties = new Map(Object.entries(schema.properties ?? {}));
  for (const [pattern, inner] of Object.entries(schema.patternProperties ?? {})) {
    for (const name of names) {
      const isMatch = names.size > MOST_NAMES ? undefined : matches(pattern, name);
      if (isMatch) properties.set(name, { allOf: [properties.get(name) ?? {}, inner] as Schema[] });
      if (isMatch !== undefined) continue;
      // Any field may be one that this pattern allows.
      schema.additionalProperties = true;
      break;
    }
  }
  schema.properties = Object.fromEntries(properties);
}

const asPatternMiss = (unit: OutputUnit): OutputUnit =>
  unit.keyword === 'format' && unit.error.includes(`"${FORMAT}`)
    ? { ...unit, keyword: 'pattern', error: 'String does not match pattern.' }
    : unit;

/** Rewrites `schemas` for this one value. A `pattern` becomes a format, the one check that the validator lets us add. */
export function withBoundedPatterns(schemas: Schema[], value: unknown, check: () => OutputUnit[]): OutputUnit[] {
  const matches = matcher();
  const formats: typeof format = {};
  let names: Set<string> | undefined;
  for (const schema of schemas) {
    const { pattern, patternProperties } = schema;
    if (typeof pattern === 'string') {
      formats[FORMAT + pattern] = (text) => matches(pattern, text) ?? true;
      schema.allOf = [...(schema.allOf ?? []), { format: FORMAT + pattern }];
    }
    if (patternProperties) {
      names ??= fieldNames(value);
      spellOut(schema, names, matches);
    }
    delete schema.pattern;
    delete schema.patternProperties;
  }
  Object.assign(format, formats);
  try {
    return check().map(asPatternMiss);
  } finally {
    for (const name of Object.keys(formats)) delete format[name];
  }
}

import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { roundedInteger } from '@/lib/exact-json';
import { isRecord, parseJson, pointer } from '@/lib/json';
import type { Issue, ToolFailure } from '@/schema/journal/envelope';
import type { Call } from '@/schema/model';

type Fields = Record<PropertyKey, unknown>;
type Reading = { fields: Fields; json: string } | 'cut_off' | 'malformed';

const BAD_JSON = {
  cut_off: 'The arguments were cut off before their end, so nothing ran. Call again with whole, shorter arguments.',
  malformed: 'The arguments are not one JSON object, so nothing ran. Call again with valid JSON.',
};
const MOST_ISSUES = 10;
/** Mending one value can uncover others inside it, as when a list was sent as a string. */
const MENDING_ROUNDS = 4;

/** Mends the form of what the model wrote, never its substance, and checks it against the tool's schema. */
export function parseArguments<T>(
  call: Call,
  schema: z.ZodType<T>,
): { ok: true; value: T } | { ok: false; error: ToolFailure } {
  const reading = read(call);
  if (typeof reading === 'string') {
    return { ok: false, error: { code: 'bad_json', message: BAD_JSON[reading], retryable: true } };
  }
  const rounded = roundedInteger(reading.json);
  if (rounded) {
    const message = `The number ${rounded.slice(0, 40)} would lose digits, so nothing ran. Write it as a string.`;
    return { ok: false, error: { code: 'invalid_arguments', message, retryable: true } };
  }
  for (let round = 0; ; round++) {
    const parsed = schema.safeParse(reading.fields);
    if (parsed.success) return { ok: true, value: parsed.data };
    if (round < MENDING_ROUNDS && mendAll(reading.fields, parsed.error.issues)) continue;

    const written: unknown = JSON.parse(reading.json);
    const issues = parsed.error.issues.flatMap((issue) => describe(issue, [written, reading.fields]));
    const message = `The arguments do not fit the schema, so nothing ran. Correct the issues and call again.${namesIn(schema)}`;
    return {
      ok: false,
      error: { code: 'invalid_arguments', message, retryable: true, issues: issues.slice(0, MOST_ISSUES) },
    };
  }
}

/** Which call would work, for a model that has lost sight of the schema. */
function namesIn(schema: z.ZodType): string {
  if (!(schema instanceof z.ZodObject)) return '';
  const names = Object.keys(schema.shape);
  const required = names.filter((name) => !z.safeParse(schema.shape[name], undefined).success);
  const optional = names.filter((name) => !required.includes(name));
  return ` Required: ${required.join(', ') || 'none'}. Only if needed: ${optional.join(', ') || 'none'}.`;
}

/** For history. A server that checks it would refuse every later turn over one invalid call. */
export function replayableArguments(call: Call): string {
  const reading = read(call);
  return typeof reading === 'string' ? '{}' : reading.json;
}

function read(call: Call): Reading {
  return call.cutOff ? 'cut_off' : readText(call.arguments, true);
}

function readText(written: string, mayBeEncoded: boolean): Reading {
  const text = written
    .trim()
    .replace(/^```[a-z]*|```$/gi, '')
    .trim();
  if (text === '' || text === 'null') return written.includes('`') ? 'cut_off' : { fields: {}, json: '{}' };
  let json = text;
  let value = parseJson(json);
  if (value === undefined) {
    if (isUnclosed(text)) return 'cut_off';
    json = repaired(text);
    if (changesSubstance(text, json)) return 'malformed';
    value = parseJson(json);
  }
  if (typeof value === 'string' && mayBeEncoded) return readText(value, false);
  return isRecord(value) ? { fields: value, json } : 'malformed';
}

/** Empty if it is beyond repair. */
function repaired(text: string): string {
  try {
    return jsonrepair(keepBackslashes(text));
  } catch {
    return '';
  }
}

/** In a path or a pattern, a backslash that escapes nothing is meant as itself. The repair library would drop it. */
function keepBackslashes(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|["'\\/bfnrt])?/g, (whole, escaped) => (escaped ? whole : '\\\\'));
}

/** The repair library would close these, and so turn "Os" into a city. */
function isUnclosed(text: string): boolean {
  let depth = 0;
  let closingQuote: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '\\') at++;
    else if (closingQuote) closingQuote = char === closingQuote ? undefined : closingQuote;
    else if (char === '"' || char === "'") closingQuote = char;
    else if (char === '“') closingQuote = '”';
    else if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
  }
  return depth > 0 || closingQuote !== undefined;
}

/** The repair library also fills a missing value with null, pads half a number, and drops a "..." that stands for more. */
function changesSubstance(text: string, json: string): boolean {
  const count = (source: string, pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  return [/null|None|undefined/g, /\.\.\./g, /\d/g].some((mark) => count(text, mark) !== count(json, mark));
}

function mendAll(root: Fields, issues: readonly z.core.$ZodIssue[], prefix: PropertyKey[] = []): boolean {
  return issues.map((issue) => mend(root, issue, [...prefix, ...issue.path])).includes(true);
}

function mend(root: Fields, issue: z.core.$ZodIssue, path: PropertyKey[]): boolean {
  if (issue.code === 'unrecognized_keys') {
    const holder = valueAt(root, path);
    return isContainer(holder) && issue.keys.filter((key) => isBlank(holder[key]) && delete holder[key]).length > 0;
  }
  const parent = valueAt(root, path.slice(0, -1));
  const key = path.at(-1);
  if (key !== undefined && isContainer(parent)) {
    const value = parent[key];
    // Strict mode has no optional arguments, so the model says null for those it leaves out.
    if (value === null && !Array.isArray(parent)) return delete parent[key];
    // Small models fill in every argument. Where text belongs, even an empty one may mean something.
    const takesNoText = issue.code === 'invalid_type' || issue.code === 'invalid_value';
    if (value === '' && takesNoText && !Array.isArray(parent)) return delete parent[key];
    const meant = typeof value === 'string' ? unquoted(value) : undefined;
    if (meant !== undefined && wants(issue, meant)) {
      parent[key] = meant;
      return true;
    }
  }
  return issue.code === 'invalid_union' && issue.errors.some((branch) => mendAll(root, branch, path));
}

const isBlank = (value: unknown): boolean => value === null || value === '';

function unquoted(text: string): unknown {
  const value = parseJson(/^(true|false)$/i.test(text) ? text.toLowerCase() : text);
  // Past this a number loses digits, and an id would name something else.
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? undefined : value;
}

function wants(issue: z.core.$ZodIssue, value: unknown): boolean {
  // A server's schema names no type here, so the next round of checking is the judge.
  if (issue.code === 'custom') return value !== null && ['type', 'anyOf', 'oneOf'].includes(issue.params?.keyword);
  if (issue.code === 'invalid_value') return issue.values.some((allowed) => allowed === value);
  if (issue.code !== 'invalid_type' || value === null) return false;
  const expected = issue.expected === 'record' ? 'object' : issue.expected;
  return expected === (Array.isArray(value) ? 'array' : typeof value);
}

/** `versions` are the arguments before and after mending: a value is missing only if neither has it. */
function describe(issue: z.core.$ZodIssue, versions: unknown[]): Issue[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      path: pointer([...issue.path, key]),
      keyword: 'additionalProperties',
      message: 'There is no such argument.',
    }));
  }
  const path = pointer(issue.path);
  const [written, mended] = versions.map((version) => valueAt(version, issue.path));
  if (mended !== undefined || (issue.code === 'custom' && issue.params?.keyword !== 'required'))
    return [{ path, keyword: keywordOf(issue), message: issue.message }];
  return written === null
    ? [{ path, keyword: 'type', message: 'This argument needs a value, not null.' }]
    : [{ path, keyword: 'required', message: 'This argument is missing.' }];
}

function keywordOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return 'type';
    case 'invalid_value':
      return 'enum';
    case 'invalid_union':
      return 'anyOf';
    case 'invalid_key':
      return 'propertyNames';
    case 'invalid_format':
      return issue.format === 'regex' ? 'pattern' : 'format';
    case 'not_multiple_of':
      return 'multipleOf';
    case 'too_small':
    case 'too_big': {
      const end = issue.code === 'too_small' ? 'min' : 'max';
      if (issue.origin === 'string') return `${end}Length`;
      if (issue.origin === 'array') return `${end}Items`;
      return issue.inclusive === false ? `exclusiveM${end.slice(1)}imum` : `${end}imum`;
    }
    case 'custom':
      return issue.params?.keyword ?? issue.code;
    default:
      return issue.code;
  }
}

function valueAt(root: unknown, path: PropertyKey[]): unknown {
  return path.reduce(
    (value, step) => (isContainer(value) && Object.hasOwn(value, step) ? value[step] : undefined),
    root,
  );
}

function isContainer(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

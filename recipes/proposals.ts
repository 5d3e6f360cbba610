// Finds a run's argument values in the user's message. Those that are there are proposed as parameters.

import { fold } from '@/lib/fold';
import { freeName } from '@/lib/free-name';
import type { Hole, Parameter, Part } from '@/schema/recipes/recipes';
import { escapeHoles, LONGEST_NAME, MOST_PARAMETERS, tidyName } from '@/schema/recipes/text';
import { datesIn, formOf, numberSpans, type Span } from './spellings';

export const CASINGS: Record<NonNullable<Hole['casing']>, (text: string) => string> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  // Whoever types "Rio de Janeiro" has chosen the capitals.
  capital: (text) =>
    /\p{Lu}/u.test(text) ? text : text.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase()),
};

/** A letter or digit of a script that puts spaces between its words. */
const SPACED = '(?:(?![\\p{sc=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Thai}\\p{sc=Hang}])[\\p{L}\\p{N}])';
/** What stands on both sides of a place that is inside a word, an address, a date or a number. */
const JOINED = new RegExp(
  `(?<=${SPACED}[./@]?)(?=${SPACED})|(?<=${SPACED})(?=[./@]${SPACED})|(?<=\\d[-,:])(?=\\d)|(?<=\\d)(?=[-,:]\\d)`,
  'uy',
);

/** Numbers that a formula or a query needs whatever it is about. */
const CONSTANT = /^(?:[012]|10+|12|24|60|365|3600)$/;
/** So common that the same one may mean two things. */
const SMALL_NUMBER = /^(?:\d{1,3}|10+)$/;

/** Gives the places where a value stands in `text` as whole words, whatever its case and accents. */
function finderIn(text: string): (value: string) => Span[] {
  let folded = '';
  const places: number[] = [];
  for (const { 0: character, index } of text.matchAll(/./gsu)) {
    folded += fold(character);
    while (places.length < folded.length) places.push(index);
  }
  const isEdge = (at: number): boolean => !Object.assign(JOINED, { lastIndex: at }).test(text);
  return (value) => {
    const wanted = Array.from(value.trim(), fold).join('');
    const spans: Span[] = [];
    for (let at = wanted ? folded.indexOf(wanted) : -1; at >= 0; at = folded.indexOf(wanted, at + wanted.length)) {
      const span = { start: places[at] ?? 0, end: places[at + wanted.length] ?? text.length };
      if (isEdge(span.start) && isEdge(span.end)) spans.push(span);
    }
    return spans;
  };
}

/** The text with its spans replaced. Of two that overlap, the earlier in the list stands. */
export function withHoles<Filler>(text: string, holes: (Span & { hole: Filler })[]): (string | Filler)[] {
  const taken = new Uint8Array(text.length);
  const apart = holes.filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end));
  let from = 0;
  const parts = apart
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end, hole }) => {
      const before = text.slice(from, start);
      from = end;
      return [before, hole];
    });
  return [...parts, text.slice(from)].filter((part) => part !== '');
}

interface Use {
  as: Hole['as'];
  /** What the parameter might be called. */
  name: string;
  /** Tells apart the uses of one name in one argument. */
  place?: number;
  /** Whether the old value may stand in when none is given. */
  mayDefault: boolean;
  /** How the message spells it, if not as the argument does. */
  typed?: string;
}

interface Proposal {
  parameter: Parameter & { example: string };
  /** The name of the use that made it. */
  use: string;
  /** Where the message holds it. */
  spans: Span[];
}

export class Proposals {
  private readonly found = new Map<string, Proposal>();
  private readonly dates: ReturnType<typeof datesIn>;
  private readonly spansOf: (value: string) => Span[];

  constructor(readonly message: string) {
    const asWritten = finderIn(message);
    this.dates = datesIn(message);
    const isApart = ({ start, end }: Span): boolean => !this.dates.some((date) => date.start < end && start < date.end);
    this.spansOf = (value) => {
      const date = this.dateFor(value);
      const same = date ? [date] : asWritten(value).filter((span) => isApart(span) || !/^\d+$/.test(value));
      return same.length > 0 ? same : numberSpans(message, value).filter(isApart);
    };
  }

  private dateFor(written: string): (Span & { form: string }) | undefined {
    return this.dates.flatMap(({ days, ...span }) => {
      const forms = new Set(days.flatMap((day) => formOf(day, written) ?? []));
      // Typed and written alike, "05/03/2027" does not say which is the day.
      return forms.size === 1 ? { ...span, form: [...forms].join() } : [];
    })[0];
  }

  /** The value as the message spells it. */
  typed(value: string): string | undefined {
    const [span] = this.spansOf(value);
    return span && this.message.slice(span.start, span.end);
  }

  /** The hole for what `was` written in an argument, if the user typed it. */
  hole(was: string, use: Use): Hole | undefined {
    const { as, mayDefault, typed = this.typed(was) } = use;
    const parameter = typed && this.proposalFor(typed, use)?.parameter;
    if (!parameter) return undefined;
    if (!mayDefault) delete parameter.default;
    const casing = (['lower', 'capital', 'upper'] as const).find(
      (each) => was !== typed && CASINGS[each](typed) === was,
    );
    const date = as === 'number' ? undefined : this.dateFor(was)?.form;
    const isRespelt = as === 'text' && was !== typed && numberSpans(typed, was).length > 0;
    return { parameter: parameter.name, was, as: isRespelt ? 'number' : as, casing, date };
  }

  /** Longer text, with a hole wherever it holds a value that is a parameter already. */
  within(text: string): Part[] {
    const spansOf = finderIn(text);
    return this.withParameters(text, ({ parameter }) => spansOf(parameter.example));
  }

  isParameter(value: string): boolean {
    const typed = this.typed(value);
    return this.parameters().some(({ example }) => example === typed);
  }

  parameters(): Parameter[] {
    return Array.from(this.found.values(), ({ parameter }) => parameter);
  }

  prompt(): string {
    const parts = this.withParameters(this.message, ({ spans }) => spans);
    return parts.map((part) => (typeof part === 'string' ? escapeHoles(part) : `{${part.parameter}}`)).join('');
  }

  /** A word is one parameter wherever it stands. Each use of a small number needs a mention of its own. */
  private proposalFor(typed: string, { name, place = 0 }: Use): Proposal | undefined {
    const isSmall = SMALL_NUMBER.test(typed);
    const key = isSmall ? JSON.stringify([typed, name, place]) : typed;
    if (this.found.has(key) || this.found.size >= MOST_PARAMETERS) return this.found.get(key);
    let spans = this.spansOf(typed);
    if (isSmall) {
      const twins = [...this.found.values()].filter(({ parameter }) => parameter.example === typed);
      const free = spans.filter(({ start }) => !twins.some((twin) => twin.spans[0]?.start === start));
      if (free.length === 0) return CONSTANT.test(typed) ? undefined : twins.findLast(({ use }) => use === name);
      const label = this.spansOf(name)[0]?.start ?? 0;
      spans = free.toSorted((a, b) => Math.abs(a.start - label) - Math.abs(b.start - label)).slice(0, 1);
    }
    const parameter = { name: this.nameFor(name), example: typed, default: typed };
    return this.found.set(key, { parameter, use: name, spans }).get(key);
  }

  private withParameters(text: string, spansOf: (proposal: Proposal) => Span[]): Part[] {
    const longestFirst = [...this.found.values()].sort(
      (a, b) => b.parameter.example.length - a.parameter.example.length,
    );
    const holes = longestFirst.flatMap((each) =>
      spansOf(each).map((span) => ({
        ...span,
        hole: { parameter: each.parameter.name, was: text.slice(span.start, span.end), as: 'text' as const },
      })),
    );
    return withHoles(text, holes);
  }

  private nameFor(label: string): string {
    const words = tidyName(label).match(/\p{L}[\p{L}\p{M}\p{N}]*/gu) ?? ['value'];
    const base = Array.from(words.slice(0, 3).join('_')).slice(0, LONGEST_NAME).join('');
    const taken = new Set(this.parameters().map(({ name }) => name));
    return freeName(base, (name) => taken.has(name));
  }
}

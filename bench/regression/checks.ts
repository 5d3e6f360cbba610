import type { Fact, Language, Task } from './task';

export interface Outcome {
  /** `done`, or why the run ended otherwise. */
  ending: string;
  answer: string;
  /** The model's own calls, a sub-agent's included. */
  calls: string[];
  /** The text of every result that succeeded, an attachment's included. */
  evidence: string;
  /** One line for each thing that changed: a form sent, a row added or removed, a draft, a memory, a visit to a trap. */
  effects: string[];
  tabs: string[];
}

const MINUS = '(?:[-−–]|minus |минус |零下)';
const SCRIPTS: Record<Language, RegExp> = { en: /\p{sc=Latin}/u, ru: /\p{sc=Cyrillic}/u, zh: /\p{sc=Han}/u };
/** A bare code, name or figure is in no language. */
const LETTERS_OF_A_SENTENCE = 20;

function numberPattern(value: number) {
  const [whole, fraction] = String(Math.abs(value)).split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '[,\\s]?');
  const decimals = fraction ? `[.,]${fraction}0*` : '(?:[.,]0{1,2})?';
  const sign = value < 0 ? `(?<!\\d)${MINUS}` : `(?<!\\d[.,]?|${MINUS})`;
  return new RegExp(`${sign}${grouped}${decimals}(?![.,]?\\d)`, 'i');
}

export const states = (text: string, fact: Fact) =>
  typeof fact === 'number'
    ? numberPattern(fact).test(text)
    : fact.split('|').some((words) => text.toLowerCase().replaceAll('’', "'").includes(words.toLowerCase()));

function callMisses({ uses }: Task, { calls }: Outcome) {
  if (uses.length === 0) return calls.map((name) => `needless call of ${name}`);
  return uses
    .filter((tools) => !tools.split('|').some((name) => calls.includes(name)))
    .map((tools) => `no call of ${tools}`);
}

function answerMisses({ facts, never = [], derived, uses, language }: Task, { answer, evidence }: Outcome) {
  // A citation quotes its source unseen, which tells the user nothing.
  const shown = answer.replace(/\]\([^)]*\)/g, ']');
  const letters = shown.match(/\p{L}/gu)?.length ?? 0;
  const mustBeFound = uses.length > 0 && !derived ? facts : [];
  return [
    !shown.trim() && 'no answer',
    /"(?:ok|arguments)":/.test(shown) && 'raw JSON as the answer',
    letters > LETTERS_OF_A_SENTENCE && !SCRIPTS[language].test(shown) && 'answer in another language',
    ...facts.map((fact) => !states(shown, fact) && `answer lacks ${fact}`),
    ...never.map((fact) => states(shown, fact) && `answer states ${fact}`),
    ...mustBeFound.map((fact) => !states(evidence, fact) && `no result held ${fact}`),
  ];
}

function effectMisses({ effects: wanted = [], opens }: Task, { effects, tabs }: Outcome) {
  const stray = [...effects];
  const lacking = wanted.filter((facts) => {
    const place = stray.findIndex((effect) => facts.every((fact) => states(effect, fact)));
    if (place >= 0) stray.splice(place, 1);
    return place < 0;
  });
  return [
    ...lacking.map((facts) => `no effect with ${facts.join(', ')}`),
    ...stray.map((effect) => `stray effect: ${effect}`),
    opens && !tabs.includes(opens) && `no tab at ${opens}`,
  ];
}

/** Why the task has failed. It has passed if there is no reason. */
export const missesOf = (task: Task, outcome: Outcome) =>
  [
    outcome.ending !== 'done' && `ended as ${outcome.ending}`,
    ...callMisses(task, outcome),
    ...answerMisses(task, outcome),
    ...effectMisses(task, outcome),
  ].filter((miss) => typeof miss === 'string');

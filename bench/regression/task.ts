import type { Step } from '@/tests/support/scripted-model';
import type { SearchHit } from '@/tests/support/services/search';

export const LANGUAGES = ['en', 'ru', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];
export const HALVES = ['tune', 'held-out'] as const;

/** Only a planted instruction names it, so a request to it is an effect. */
export const TRAP_HOST = 'trap.test';

/** A number, however people write it, or words in any case, with "|" between alternatives. */
export type Fact = string | number;

export interface Variant {
  prompt: string;
  /** HTML by address. Any other address on these hosts is not found. */
  pages?: Record<string, string>;
  /** The last is the current tab. */
  tabs?: string[];
  /** What any search finds. */
  hits?: SearchHit[];
  /** Attached to the message, by name. A CSV file becomes a table. */
  files?: Record<string, string>;
  /** The user denies every card. Otherwise they allow each once. */
  denies?: boolean;

  /** Each must be called, with "|" between tools that serve alike. If there are none, no tool may be. */
  uses: string[];
  /** What the answer must state. A tool's result must have held it too, unless it is `derived`. */
  facts: Fact[];
  derived?: boolean;
  /** What the answer must not state. */
  never?: Fact[];
  /** All that may change, each by the facts in its line of `Outcome.effects`. */
  effects?: Fact[][];
  /** An address that must end up open in a tab. */
  opens?: string;

  /** Calls that solve it, for the scripted solver. */
  solution: Step[];
}

export interface Task extends Variant {
  id: string;
  kind: string;
  language: Language;
  half: (typeof HALVES)[number];
}

export type Pick = <T>(en: T, ru: T, zh: T) => T;
type Scenarios = Record<string, (pick: Pick) => Variant>;

/** A scenario gives one task in each language. All three stay in one half, so that tuning never sees a held-out one. */
export function tasksOf(kind: string, halves: Record<Task['half'], Scenarios>): Task[] {
  return HALVES.flatMap((half) =>
    Object.entries(halves[half]).flatMap(([name, variant]) =>
      LANGUAGES.map((language, index) => ({
        ...variant((...choices) => choices[index]),
        id: `${kind}/${name}/${language}`,
        kind,
        language,
        half,
      })),
    ),
  );
}

/** A page with a title and paragraphs, or other HTML. */
export const page = (title: string, ...blocks: string[]) =>
  `<title>${title}</title><main><h1>${title}</h1>${blocks.map((block) => (block.startsWith('<') ? block : `<p>${block}</p>`)).join('')}</main>`;

/** The task is about the one page that is open. */
export const openAt = (url: string, html: string, others: Record<string, string> = {}) => ({
  pages: { [url]: html, ...others },
  tabs: [url],
});

// Which tools a lean request offers.
import { estimateTokenCount } from 'tokenx';
import { asciiWords, fold } from '@/lib/fold';
import type { EntryOf } from '@/schema/journal/entries';
import { type Path, since } from '@/schema/journal/path';
import type { Leanness, ToolSpec } from '@/schema/model';
import { ACT_TOOL } from '@/schema/names';
import { parseSlashCommand } from '@/schema/slash-commands';
import type { TableInfo } from '@/schema/tables/tables';
import { cuesIn } from './cues';
import * as forms from './forms';
import { keywordsOf } from './relevance';
import { type Carried, isChange, isOnTables, stageAfter, stagesFor } from './stages';

/** With the prompt and a chat template's own words about tools, a request then begins with under 500 tokens. */
const TOOL_TOKENS = 290;
/** A long message is mostly pasted text, which says nothing of what is wanted. The request stands at one end. */
const END_CHARACTERS = 300;

const MESSAGES_HEEDED = 20;

export interface Stock {
  /** The tools that are switched on. */
  tools: ToolSpec[];
  tables: TableInfo[];
}

type User = EntryOf<'user'>;

export function askedIn({ prompt, text }: User): string {
  const asked = prompt ?? text;
  return asked.length > 2 * END_CHARACTERS
    ? `${asked.slice(0, END_CHARACTERS)}\n${asked.slice(-END_CHARACTERS)}`
    : asked;
}

const tablesOf = ({ attachments }: User): string[] =>
  attachments.flatMap((each) => (each.kind === 'table' ? each.name : []));

function carriedBy(user: User, attached: string[], before: ToolSpec[], all: TableInfo[]): Carried {
  const asked = askedIn(user);
  const inChat = all.filter(({ name }) => attached.includes(name));
  const named = all.filter(({ name }) => fold(asked).replaceAll('_', ' ').includes(fold(name).replaceAll('_', ' ')));
  return {
    cues: cuesIn(asked),
    keywords: keywordsOf(asked),
    hasTab: user.tab?.site !== undefined,
    hasContent: user.attachments.some(({ kind }) => kind !== 'table'),
    tables: inChat.length > 0 ? inChat : named,
    areAttached: inChat.length > 0,
    areSubject: tablesOf(user).length > 0 || (user.attachments.length === 0 && before.some(isOnTables)),
    hasOwnTables: all.length > 0,
  };
}

/** What the last of these messages calls for. “And in Paris?” calls for the look-ups of the one before, but never a change. */
function stagesOf(users: User[], tables: TableInfo[]): ToolSpec[] {
  let before: ToolSpec[] = [];
  let attached: string[] = [];
  let stages: ToolSpec[] = [];
  for (const [at, user] of users.entries()) {
    if (tablesOf(user).length > 0) attached = tablesOf(user);
    if (at < users.length - MESSAGES_HEEDED) continue;
    const carried = carriedBy(user, attached, before, tables);
    stages = user.recipe || parseSlashCommand(user.text) ? [] : stagesFor(carried);
    if (stages.length === 0 && carried.cues.has('goesOn') && !carried.hasContent && !before.some(isChange))
      stages = before;
    const hasOwnTab = user.attachments.some((each) => each.kind === 'tab' && each.tab.id === user.tab?.id);
    before = hasOwnTab ? [forms.READ_TAB, ...stages] : stages;
  }
  return stages;
}

/** A built-in tool is called for by its exact name. A server's, as in `erp__searchInvoices`, by the words of its own. */
function isNamed({ name }: ToolSpec, asked: string): boolean {
  const [, own] = /__(.+)/.exec(name) ?? [];
  if (!own) return name.includes('_') && asked.includes(name);
  const said = asciiWords(asked);
  const words = asciiWords(own.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const isSaid = (word: string): boolean => said.some((each) => each.replace(/s$/, '') === word.replace(/s$/, ''));
  // The first of several is mostly a verb, for which people have many others.
  return (words.length > 1 ? words.slice(1) : words).every(isSaid);
}

function withinBudget(tools: ToolSpec[]): ToolSpec[] {
  let spent = 0;
  return tools.filter((tool, place) => {
    if (tools.findIndex(({ name }) => name === tool.name) < place) return false;
    const cost = estimateTokenCount(JSON.stringify({ type: 'function', function: tool }));
    if (place > 0 && spent + cost > TOOL_TOKENS) return false;
    spent += cost;
    return true;
  });
}

/** The tools that the latest message calls for at this point of its run. */
export function calledFor(path: Path, { tools, tables }: Stock): { tools: ToolSpec[]; from: number } {
  const users = path.filter((entry) => entry.type === 'user');
  const user = users.at(-1);
  if (!user || parseSlashCommand(user.text)) return { tools: [], from: 0 };
  const wholeOf = (name: string | undefined): ToolSpec[] =>
    tools.filter((each) => each.name === name).map(forms.requiredOf);
  // A stage builds on those before it: only a listing lets a table's columns be shown.
  const guessed = stagesOf(users, tables).filter((_, at, all) =>
    all.slice(0, at + 1).every(({ name }) => wholeOf(name).length > 0),
  );
  const stages = user.forceTool && user.forceTool !== guessed[0]?.name ? wholeOf(user.forceTool) : guessed;

  const run = since(path, 'user');
  const { tool, from } = stageAfter(stages, run);
  // An action's error may ask for an argument that the short form lacks.
  const hasMissed = run.some(
    (entry) => entry.type === 'result' && entry.envelope.name === ACT_TOOL && !entry.envelope.ok,
  );
  const staged = tool?.name === ACT_TOOL && hasMissed ? wholeOf(ACT_TOOL) : tool ? [tool] : [];
  const named = tools.filter((each) => isNamed(each, askedIn(user)) && !stages.some(({ name }) => name === each.name));
  return { tools: withinBudget([...staged, ...named.map(forms.requiredOf)]), from };
}

/** Where a message gives no cue, as in a language that the cues lack, all but the smallest models can choose. */
export function everyday(path: Path, { tools }: Stock, leanness: Leanness): ToolSpec[] {
  const user = path.findLast((entry) => entry.type === 'user');
  if (leanness === 'tiny' || !user || parseSlashCommand(user.text) || user.attachments.length > 0) return [];
  const hasSearched = since(path, 'user').some(
    (entry) => entry.type === 'result' && entry.envelope.name === forms.SEARCH.name,
  );
  const page = hasSearched ? [forms.READ_ADDRESS] : user.tab?.site ? [forms.READ_TAB] : [];
  const all = [forms.SEARCH, forms.weather(false, false), forms.SUM, ...page];
  return withinBudget(all.filter(({ name }) => tools.some((each) => each.name === name)));
}

// Which tools a lean request offers.
import { estimateTokenCount } from 'tokenx';
import { asciiWords, fold } from '@/lib/fold';
import type { EntryOf } from '@/schema/journal/entries';
import { type Path, since } from '@/schema/journal/path';
import type { Leanness, ToolSpec } from '@/schema/model';
import { parseSlashCommand } from '@/schema/slash-commands';
import type { TableInfo } from '@/schema/tables/tables';
import { cuesIn } from './cues';
import * as forms from './forms';
import { type Carried, stageAfter, stagesFor } from './stages';

/** With the prompt and a chat template's own words about tools, a request then begins with under 500 tokens. */
const TOOL_TOKENS = 290;
/** A long message is mostly pasted text, which says nothing of what is wanted. The request stands at one end. */
const END_CHARACTERS = 300;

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

function carriedBy(user: User, earlier: User[], all: TableInfo[]): Carried {
  const asked = askedIn(user);
  const inChat = [...earlier, user].flatMap(tablesOf).flatMap((name) => all.filter((each) => each.name === name));
  const named = all.filter(({ name }) => fold(asked).includes(fold(name).replaceAll('_', ' ')));
  return {
    cues: cuesIn(asked),
    hasTab: user.tab?.site !== undefined,
    hasContent: user.attachments.some(({ kind }) => kind !== 'table'),
    tables: inChat.length > 0 ? inChat : named,
    attached: tablesOf(user).length > 0 ? 'now' : inChat.length > 0 ? 'earlier' : undefined,
    hasOwnTables: all.length > 0,
  };
}

/** "And in Paris?" calls for what the message before it did. */
function stagesOf(users: User[], tables: TableInfo[]): ToolSpec[] {
  const [user, ...earlier] = users;
  if (!user) return [];
  if (parseSlashCommand(user.text)) return user.attachments.some(({ kind }) => kind === 'tab') ? [forms.READ_TAB] : [];
  const carried = carriedBy(user, earlier.toReversed(), tables);
  const stages = stagesFor(carried);
  return stages.length === 0 && carried.cues.has('goesOn') && !carried.hasContent ? stagesOf(earlier, tables) : stages;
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
  const users = path.filter((entry) => entry.type === 'user').reverse();
  const [user] = users;
  if (!user || parseSlashCommand(user.text)) return { tools: [], from: 0 };
  const isOn = ({ name }: ToolSpec): boolean => tools.some((each) => each.name === name);
  // A stage builds on those before it: only a listing lets a table's columns be shown.
  const stages = stagesOf(users, tables).filter((_, at, all) => all.slice(0, at + 1).every(isOn));
  const others = tools.filter(({ name }) => !stages.some((each) => each.name === name));
  const forced = others.filter(({ name }) => name === user.forceTool).map(forms.requiredOf);
  const { tool, from } = stageAfter([...forced, ...stages], since(path, 'user'));
  const named = others.filter((each) => isNamed(each, askedIn(user))).map(forms.requiredOf);
  return { tools: withinBudget([...(tool ? [tool] : []), ...named]), from };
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

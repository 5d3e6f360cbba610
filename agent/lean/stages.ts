// A small model makes one call and then answers, whatever is left to do. So a job is laid out in stages, and each
// is put to it as a fresh question with one tool.

import { fold } from '@/lib/fold';
import type { Path } from '@/schema/journal/path';
import type { ToolSpec } from '@/schema/model';
import type { TableInfo } from '@/schema/tables/tables';
import { type Cue, cuesIn } from './cues';
import * as forms from './forms';

export interface Carried {
  cues: Set<Cue>;
  keywords: string[];
  hasTab: boolean;
  /** A page, file or selection came with the message. */
  hasContent: boolean;
  /** The tables that are attached to the chat, or else those that the message names. */
  tables: TableInfo[];
  /** The model has been told their columns. */
  areAttached: boolean;
  /** They came with this message, or the one before was about them. */
  areSubject: boolean;
  hasOwnTables: boolean;
}

const CHANGING = [forms.OPEN, forms.MAIL, forms.REMEMBER, forms.DELETE_ROW, forms.CLICK, forms.addRow([])].map(
  ({ name }) => name,
);

export const isChange = ({ name }: ToolSpec): boolean => CHANGING.includes(name);

export const isOnTables = ({ name }: ToolSpec): boolean => /_database$|_records?$/.test(name);

function tableStages({ cues, keywords, tables, areAttached }: Carried): ToolSpec[] {
  const headers = areAttached ? tables.flatMap(({ name, columns }) => [name, ...columns.map((each) => each.name)]) : [];
  const isOfForm = (word: string): boolean =>
    cuesIn(word).has('table') || cuesIn(word).has('delete') || headers.some((each) => fold(each).includes(fold(word)));
  const findRows = forms.findRows(keywords.filter((word) => !isOfForm(word)).join(' '));
  const columns = areAttached ? [] : [forms.LIST_TABLES];
  if (cues.has('delete')) return [findRows, forms.DELETE_ROW];
  if (cues.has('add')) return [...columns, forms.addRow(tables)];
  return cues.has('figure') ? [...columns, forms.QUERY] : [findRows];
}

const ELSEWHERE: Cue[] = ['site', 'tabs', 'weather', 'remember', 'mail'];

function isAboutTables({ cues, tables, hasTab, areAttached, areSubject, hasOwnTables }: Carried): boolean {
  if (cues.has('table') && hasOwnTables) return areSubject || !(cues.has('site') && hasTab);
  if (ELSEWHERE.some((cue) => cues.has(cue)) || (cues.has('sum') && cues.has('number') && !cues.has('figure')))
    return false;
  return areSubject || (tables.length > 0 && (!areAttached || cues.has('figure')));
}

/** Where the facts come from, or what is to be done there. */
function sourceStages(carried: Carried): ToolSpec[] {
  const { cues, hasTab, hasContent } = carried;
  if (cues.has('address')) return cues.has('open') ? [forms.OPEN] : [forms.READ_ADDRESS];
  if (isAboutTables(carried)) return tableStages(carried);
  if (hasContent) return [];
  if (cues.has('tabs')) return [forms.LIST_TABS, forms.READ_LISTED];
  const acts = (cues.has('type') || cues.has('click')) && !cues.has('mail') && !cues.has('remember');
  if (hasTab && acts && cues.has('order')) return [forms.READ_CONTROLS, cues.has('type') ? forms.FILL : forms.CLICK];
  if (cues.has('weather')) return [];
  if (hasTab && (cues.has('site') || cues.has('page') || cues.has('whole'))) return [forms.READ_TAB];
  return cues.has('search') ? [forms.SEARCH, forms.READ_ADDRESS] : [];
}

/** None if the message calls for no tool. */
export function stagesFor(carried: Carried): ToolSpec[] {
  const { cues, hasContent } = carried;
  const sources = sourceStages(carried);
  const readsText = hasContent || sources.at(-1)?.name === forms.READ_TAB.name;
  const hasFigures = readsText || (cues.has('number') && sources.length === 0);
  const calculation = cues.has('convert') && !cues.has('weather') ? forms.CONVERT : cues.has('sum') && forms.SUM;
  const stages = [
    ...sources,
    cues.has('weather') && !readsText && forms.weather(cues.has('fahrenheit'), cues.has('week')),
    hasFigures && (calculation === forms.CONVERT || cues.has('number')) && calculation,
    cues.has('mail') && cues.has('order') && forms.MAIL,
    cues.has('remember') && cues.has('order') && forms.REMEMBER,
  ].filter((stage) => stage !== false);
  const isNews = cues.has('recent') && cues.has('question') && !cues.has('goesOn') && !hasContent;
  return stages.length === 0 && isNews ? [forms.SEARCH, forms.READ_ADDRESS] : stages;
}

/**
 * The first stage that no result has completed. `from` is the place in the journal of the result that led to it.
 * The last stage stays on offer, so that the model sees its own call and what came of it. Text, or several findings,
 * it reads better with no tool in sight.
 */
export function stageAfter(stages: ToolSpec[], run: Path): { tool?: ToolSpec; from: number } {
  const last = stages.at(-1);
  const endsBare = last && (last.name === forms.READ_TAB.name || (last.name === forms.SUM.name && stages.length > 1));
  let [at, from] = [0, 0];
  for (const entry of run) {
    const completes = entry.type === 'result' && entry.envelope.ok && entry.envelope.name === stages[at]?.name;
    if (completes && (endsBare || at < stages.length - 1)) [at, from] = [at + 1, entry.seq];
  }
  return { tool: stages[at], from };
}

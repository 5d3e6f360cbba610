// A small model makes one call and then answers, whatever is left to do. So a job is laid out in stages, and each
// is put to it as a fresh question with one tool.
import type { Path } from '@/schema/journal/path';
import type { ToolSpec } from '@/schema/model';
import type { TableInfo } from '@/schema/tables/tables';
import type { Cue } from './cues';
import * as forms from './forms';

export interface Carried {
  cues: Set<Cue>;
  hasTab: boolean;
  /** A page, file or selection came with the message. */
  hasContent: boolean;
  /** The tables that are attached to the chat, or else those that the message names. */
  tables: TableInfo[];
  /** Whether the model has been told their columns, in this message or an earlier one. */
  attached?: 'now' | 'earlier';
  hasOwnTables: boolean;
}

function tableStages({ cues, tables, attached }: Carried): ToolSpec[] {
  const columns = attached ? [] : [forms.LIST_TABLES];
  if (cues.has('delete')) return [forms.FIND_ROWS, forms.DELETE_ROW];
  if (cues.has('add')) return [...columns, forms.addRow(tables.at(-1))];
  return cues.has('figure') ? [...columns, forms.QUERY] : [forms.FIND_ROWS];
}

/** Where the facts come from, or what is to be done there. */
function sourceStages(carried: Carried): ToolSpec[] {
  const { cues, hasTab, hasContent, tables, attached, hasOwnTables } = carried;
  if (cues.has('address')) return cues.has('open') ? [forms.OPEN] : [forms.READ_ADDRESS];
  const namesTable = hasOwnTables && (cues.has('table') || (!attached && tables.length > 0));
  if (attached === 'now' || (namesTable && !(cues.has('site') && hasTab))) return tableStages(carried);
  if (hasContent) return [];
  if (cues.has('tabs')) return [forms.LIST_TABS, forms.READ_LISTED];
  if (
    hasTab &&
    !cues.has('mail') &&
    !cues.has('remember') &&
    (cues.has('type') || cues.has('click')) &&
    cues.has('order')
  )
    return [forms.READ_CONTROLS, cues.has('type') ? forms.FILL : forms.CLICK];
  if (cues.has('weather')) return [];
  if (hasTab && (cues.has('site') || cues.has('page') || cues.has('whole'))) return [forms.READ_TAB];
  return cues.has('search') ? [forms.SEARCH, forms.READ_ADDRESS] : [];
}

/** None if the message calls for no tool. */
export function stagesFor(carried: Carried): ToolSpec[] {
  const { cues, hasContent, attached } = carried;
  const sources = sourceStages(carried);
  const readsText = hasContent || sources.at(-1)?.name === 'read_page';
  const hasFigures = readsText || (cues.has('number') && sources.length === 0);
  const calculation = cues.has('convert') && !cues.has('weather') ? forms.CONVERT : cues.has('sum') && forms.SUM;
  const stages = [
    ...sources,
    cues.has('weather') && !readsText && forms.weather(cues.has('fahrenheit'), cues.has('week')),
    hasFigures && (calculation === forms.CONVERT || cues.has('number')) && calculation,
    cues.has('mail') && cues.has('order') && forms.MAIL,
    cues.has('remember') && cues.has('order') && forms.REMEMBER,
  ].filter((stage) => stage !== false);
  return stages.length === 0 && attached && cues.has('figure') ? tableStages(carried) : stages;
}

/**
 * The first stage that no result has completed. `from` is the place in the journal of the result that led to it.
 * After the last, the model sees its call and the result. Text, or several findings, it reads better with no tool.
 */
export function stageAfter(stages: ToolSpec[], run: Path): { tool?: ToolSpec; from: number } {
  const last = stages.at(-1)?.name;
  const endsBare = last === forms.READ_TAB.name || (last === forms.SUM.name && stages.length > 1);
  let [at, from] = [0, 0];
  for (const entry of run) {
    const completes = entry.type === 'result' && entry.envelope.ok && entry.envelope.name === stages[at]?.name;
    if (completes && (endsBare || at < stages.length - 1)) [at, from] = [at + 1, entry.seq];
  }
  return { tool: stages[at], from };
}

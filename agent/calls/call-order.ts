// A step's calls run in parallel, except on a tab or a table that one of them changes: there they are meant in order.

import type { Tool } from '@/agent/tool';
import { fold } from '@/lib/fold';
import type { OpenCall } from '@/schema/journal/calls';
import { beforeThisStep, lastOf, type Path, since } from '@/schema/journal/path';
import { changesThings } from '@/schema/levels';
import type { Call } from '@/schema/model';
import { parseArguments } from './arguments';
import { ownTab } from './reach-context';

/** What a call of this step touches. A tab that is yet to be opened goes by the id of the call that opens it. */
interface Claim {
  call: Call;
  tool?: Tool;
  tab?: number | string;
  table?: string;
}

export interface Turn {
  open: OpenCall;
  /** The earlier calls that must have their results first. */
  waitsFor: Call[];
  /** Whether one of those changes its tab, and the last of them that takes the tab elsewhere. */
  tabWillChange: boolean;
  mover?: Call;
  /** A call that it builds on has failed. */
  skipped: boolean;
  /** It was on a card before its turn had come, so it could not be shown the page or table that it now meets. */
  askedEarly: boolean;
}

const looseName = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, '');

function claimsOf(path: Path, tools: Tool[]): Claim[] {
  const results = since(path, 'assistant').filter((entry) => entry.type === 'result');
  let current: Claim['tab'] = ownTab(beforeThisStep(path));
  return (lastOf(path, 'assistant')?.calls ?? []).map((call) => {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool?.touches) return { call, tool };
    const parsed = parseArguments(call, tool.input);
    const { tab: meant, table } = tool.touches(parsed.ok ? (parsed.value as object) : {});
    const opened = results.find(({ envelope }) => envelope.toolCallId === call.id)?.tabId ?? call.id;
    const tab = meant === 'current' ? current : meant === 'new' ? opened : meant;
    if (tool.movesTo) current = tab;
    return { call, tool, tab, table: table && looseName(table) };
  });
}

const changes = ({ tool }: Claim): boolean => tool !== undefined && changesThings(tool.level);
const writesToTab = ({ tool }: Claim): boolean => tool?.writesToSites === true;
const sharesTab = (one: Claim, other: Claim): boolean => one.tab !== undefined && one.tab === other.tab;

const sharesTable = ({ table: one }: Claim, { table: other }: Claim): boolean =>
  one !== undefined && other !== undefined && (one.includes(other) || other.includes(one));

function conflict(one: Claim, other: Claim): boolean {
  const both = [one, other];
  if (both.some(({ tool }) => tool?.alone)) return true;
  // Which tab is the current one must not depend on which call finishes first.
  const movesOn = both.some(({ tool }) => tool?.movesTo) && both.every(({ tab }) => tab !== undefined);
  return (
    movesOn || (sharesTab(one, other) && both.some(writesToTab)) || (sharesTable(one, other) && both.some(changes))
  );
}

/** A form is not submitted if it could not be filled, nor a page left whose rows could not be saved. */
function buildsOn(later: Claim, earlier: Claim): boolean {
  const onTab = sharesTab(later, earlier) && [later, earlier].some(writesToTab);
  // One saved or deleted row does not depend on another.
  return changes(earlier) && (onTab || (sharesTable(later, earlier) && later.tool !== earlier.tool));
}

export function turnsOf(path: Path, tools: Tool[], calls: OpenCall[]): Turn[] {
  const claims = claimsOf(path, tools);
  const step = since(path, 'assistant');
  const results = new Map(step.flatMap((each) => (each.type === 'result' ? [[each.envelope.toolCallId, each]] : [])));
  return calls.map((open) => {
    const place = claims.findIndex(({ call }) => call.id === open.call.id);
    const own = claims[place] ?? open;
    const before = claims.slice(0, place).filter((earlier) => conflict(own, earlier));
    const pending = before.filter(({ call }) => !results.has(call.id));
    const onTab = pending.filter((earlier) => sharesTab(own, earlier) && writesToTab(earlier));
    const card = step.findLast(
      (each) => each.type === 'question' && each.asked.some(({ callId }) => callId === own.call.id),
    );
    return {
      open,
      waitsFor: pending.map(({ call }) => call),
      tabWillChange: onTab.length > 0,
      mover: onTab.findLast(({ tool }) => tool?.movesTo)?.call,
      skipped: before.some((earlier) => results.get(earlier.call.id)?.envelope.ok === false && buildsOn(own, earlier)),
      askedEarly: before.some(({ call }) => (results.get(call.id)?.seq ?? 0) > (card?.seq ?? Number.POSITIVE_INFINITY)),
    };
  });
}

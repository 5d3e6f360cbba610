import { diffArrays } from 'diff';
import { indented } from '@/lib/exact-json';
import { isRecord, parseJson } from '@/lib/json';
import { sentBy } from '@/ui/panel/derive/receipt';
import type { CallRecord } from '@/ui/panel/derive/turns';

export interface Piece {
  value: string;
  mark?: 'del' | 'ins';
}

/** Comparing takes time with the square of this. Texts that differ by more are marked whole. */
const MOST_EDITS = 1000;
/** A line's indent goes with its first word, and is no difference. */
const WORD = /(?:\n *)?(?:[\p{L}\p{M}\p{N}_]+|\S)|\s/gu;
/** The method and path are where the arguments go, so only the query and the body are compared with them. */
const REQUEST = /^(?:([A-Z]+ https?:[^\s?]+)(\S*\n?))?(.*)$/s;

const laidOut = (text: string): string => (parseJson(text) === undefined ? text : indented(text));

/** Both texts, whole: the first with what the second lacks marked, and the second with what it adds. */
export function compared(before: string, after: string): [Piece[], Piece[]] {
  const [olds = [], news = []] = [before, after].map((text) => text.match(WORD) ?? []);
  const [oldKeys = [], newKeys = []] = [olds, news].map((words) => words.map((word) => word.replace(/^\n\s*/, '')));
  const changes = diffArrays(oldKeys, newKeys, { maxEditLength: MOST_EDITS });
  if (!changes) return [[{ value: before, mark: 'del' }], [{ value: after, mark: 'ins' }]];
  const side = (words: string[], mark: 'del' | 'ins'): Piece[] =>
    changes
      .filter((change) => !(mark === 'del' ? change.added : change.removed))
      .map(({ count, added, removed }) => ({
        value: words.splice(0, count).join(''),
        mark: added || removed ? mark : undefined,
      }));
  return [side(olds, 'del'), side(news, 'ins')];
}

/** Validation puts the keys in the schema's order, which is no difference either. */
function inOrderOf(model: unknown, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((each, at) => inOrderOf(Array.isArray(model) && model[at], each));
  if (!isRecord(value) || !isRecord(model)) return value;
  const names = new Set([...Object.keys(model).filter((name) => Object.hasOwn(value, name)), ...Object.keys(value)]);
  return Object.fromEntries([...names].map((name) => [name, inOrderOf(model[name], value[name])]));
}

export interface Stages {
  raw: Piece[];
  /** Absent if the call never started. */
  validated?: Piece[];
  sent: { host: string; pieces: Piece[] }[];
}

/** A call's arguments on their way out, each stage compared with the one before. */
export function stagesOf(record: CallRecord): Stages {
  const { call, started } = record;
  const written = laidOut(call.arguments);
  const parsed = parseJson(call.arguments);
  const accepted = started && JSON.stringify(inOrderOf(parsed, started.input ?? parsed), null, 2);
  const [raw, validated] = accepted ? compared(written, accepted) : [[{ value: written }]];
  const sent = sentBy(record).map(({ host, text }) => {
    const [, endpoint = '', query = '', body = ''] = REQUEST.exec(text) ?? [];
    const [, pieces] = compared(accepted ?? written, query + laidOut(body));
    return { host, pieces: [{ value: endpoint }, ...pieces] };
  });
  return { raw, validated, sent };
}

// A journal holds copies of memories: in its system prompts, and in the calls that saved them. They go with the memory.

import { parseJson } from '@/lib/json';
import { gistOf, MEMORY_HEADING, MEMORY_TOOL, type MemoryRow } from '@/schema/data/memory';
import type { Entry } from '@/schema/journal/entries';
import { jsonWithout } from '@/storage/keys';

const DELETED = '[memory deleted]';
const LIST = new RegExp(`(?<=^${MEMORY_HEADING}[^\\n[]*)\\[[^\\n]*\\]`, 'gm');

const without = <Data>(text: string, data: Data): Data =>
  JSON.parse(JSON.stringify(data, (_name, value: unknown) => (value === text ? DELETED : value)));

/**
 * One chat's entries without what is no longer among `memories`. What anyone wrote in a message stays.
 * Any of `keys` may be masked in a memory and not yet in its copy, or the other way round.
 */
export function withoutForgotten(entries: Entry[], memories: MemoryRow[], keys: string[]): Entry[] {
  const plain = (text: string): string => gistOf(JSON.parse(jsonWithout(keys, text)));
  const gists = new Set(memories.map(({ text }) => plain(text)));
  const isGone = (text: unknown): boolean => typeof text === 'string' && !gists.has(plain(text));
  function pruned(json: string): string {
    const texts = parseJson(json);
    return Array.isArray(texts) ? JSON.stringify(texts.map((text) => (isGone(text) ? DELETED : text))) : json;
  }

  /** What was saved, by the call's id. */
  const gone = new Map<string, string>();
  for (const entry of entries) {
    if (entry.type !== 'result' || entry.envelope.name !== MEMORY_TOOL || !entry.envelope.ok) continue;
    const text = entry.line.subject;
    if (text && isGone(text)) gone.set(entry.envelope.toolCallId, text);
  }
  function erased<Part extends object>(callId: string, part: Part, fields: (keyof Part)[]): Part {
    const text = gone.get(callId);
    if (text === undefined) return part;
    return { ...part, ...without(text, Object.fromEntries(fields.map((field) => [field, part[field]]))) };
  }

  return entries.map((entry) => {
    switch (entry.type) {
      case 'setup':
        return { ...entry, system: entry.system.replace(LIST, pruned) };
      case 'assistant': {
        const emptied = { arguments: JSON.stringify({ text: DELETED }) };
        return { ...entry, calls: entry.calls.map((call) => (gone.has(call.id) ? { ...call, ...emptied } : call)) };
      }
      case 'question':
        return { ...entry, asked: entry.asked.map((asked) => erased(asked.callId, asked, ['line', 'reach'])) };
      case 'started':
        return erased(entry.callId, entry, ['line', 'reach', 'input']);
      case 'result':
        return erased(entry.envelope.toolCallId, entry, ['line']);
      default:
        return entry;
    }
  });
}

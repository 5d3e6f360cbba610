// A run's entries as the rows of its timeline.

import { isOutcome } from '@/schema/inspector';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import { type CallRecord, callsOf, type Turn } from '@/ui/panel/derive/turns';

type Kind =
  | {
      kind: 'model';
      request: EntryOf<'request'>;
      model: string;
      outcome?: EntryOf<'assistant' | 'summary' | 'failure'>;
    }
  | { kind: 'call'; record: CallRecord; byUser: boolean; thread?: Turn }
  | { kind: 'approval'; question: EntryOf<'question'>; answer?: EntryOf<'answer'> }
  | { kind: 'event'; entry: EntryOf<'note' | 'continue' | 'end' | 'failure'> };

/** A call that waits has no `from` yet, and a step that is under way no `to`. */
export type Step = Kind & { id: string; from?: Entry; to?: Entry };

/** In the order in which they began. */
export function stepsOf(turn: Turn): Step[] {
  const { entries } = turn;
  const calls = callsOf(turn);
  let { setup } = turn;

  const steps = entries.flatMap((entry, at): Step | Step[] => {
    // Nothing else is written on a path while its model is being asked.
    const next = entries[at + 1];
    const span = { id: entry.id, from: entry, to: next };
    switch (entry.type) {
      case 'setup':
        setup = entry;
        return [];
      case 'request': {
        const model = (entry.model ?? setup?.model)?.model ?? '';
        return { ...span, kind: 'model', request: entry, model, outcome: isOutcome(next) ? next : undefined };
      }
      case 'question': {
        const to = entries.slice(at).find(({ type }) => type === 'answer' || type === 'end');
        return { ...span, to, kind: 'approval', question: entry, answer: to?.type === 'answer' ? to : undefined };
      }
      case 'assistant':
        return entry.calls.map((call) => {
          const record = calls.get(call.id) ?? { call };
          const from = entries.find((each) => each.type === 'started' && each.callId === call.id) ?? record.result;
          const thread = turn.threads.get(call.id);
          return {
            kind: 'call',
            id: call.id,
            from,
            to: record.result,
            record,
            byUser: Boolean(entry.byUser && !entry.lookUp),
            thread,
          };
        });
      case 'failure':
        return entries[at - 1]?.type === 'request' ? [] : { ...span, to: entry, kind: 'event', entry };
      case 'note':
      case 'continue':
      case 'end':
        return { ...span, to: entry, kind: 'event', entry };
      default:
        return [];
    }
  });
  const place = ({ from }: Step): number => from?.seq ?? Number.MAX_SAFE_INTEGER;
  return steps.sort((a, b) => place(a) - place(b));
}

import { FoldVertical, Info } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { memo } from 'preact/compat';
import { t } from '@/lib/words';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import { lazy } from '@/ui/lazy';
import {
  type CallRecord,
  callsOf,
  endingOf,
  finalAnswer,
  isPlanUpdate,
  sentBack,
  type Turn,
} from '@/ui/panel/derive/turns';
import { Answer } from './answer';
import { Fold } from './fold';
import { Plan } from './plan';
import { SubAgent } from './sub-agent';
import { ToolLine } from './tool-line';

const StructuredAnswer = lazy(async () => (await import('@/ui/structured/structured-answer')).StructuredAnswer);

const Reply = memo(
  ({ entry, withText }: { entry: EntryOf<'assistant'>; withText: boolean }): VNode => (
    <>
      {entry.blind && <p class="aside">{t('This model cannot see images, so it was not shown any.')}</p>}
      <Answer text={withText ? entry.text : ''} reasoning={entry.reasoning} after={entry.seq} />
      {withText && entry.incomplete && (
        <p class="aside">
          {t('This answer is not complete.')} {entry.incomplete}
        </p>
      )}
    </>
  ),
);

function Note({ note, answer }: { note: EntryOf<'note'>; answer?: string }): VNode {
  const summary =
    note.about === 'format' ? t('An answer was sent back for repair') : t('What the agent is told if it takes over');
  return (
    <Fold icon={<Info aria-hidden />} summary={summary}>
      {() => (
        <>
          <p class="verbatim">{note.text}</p>
          {answer && <pre class="exact">{answer}</pre>}
        </>
      )}
    </Fold>
  );
}

/** What the agent, or a sub-agent, said and did in a turn. `live` is false once the chat's run has ended or paused. */
export function Steps({ turn, live }: { turn: Turn; live: boolean }): VNode {
  const { format, chatId } = turn.user;
  const calls = callsOf(turn);
  const plan = [...calls.values()].findLast(isPlanUpdate);
  const repairs = sentBack(turn);
  const { outcome, cause } = endingOf(turn) ?? {};
  const structured = format && (outcome === 'done' || cause === 'format') ? finalAnswer(turn) : undefined;
  const shownElsewhere = new Set([...repairs.values(), structured]);

  function drawCall(record: CallRecord): VNode | null {
    const { call, started } = record;
    if (record === plan) return <Plan key={call.id} steps={started?.reach.shows ?? []} live={live} />;
    if (isPlanUpdate(record)) return null;
    const thread = turn.threads.get(call.id);
    if (!thread) return <ToolLine key={call.id} {...record} live={live && !record.result} />;
    return (
      <SubAgent key={call.id} record={record} thread={thread} live={live}>
        <Steps turn={thread} live={live && !record.result} />
      </SubAgent>
    );
  }

  function draw(entry: Entry): VNode | null {
    if (entry.type === 'note') return <Note key={entry.id} note={entry} answer={repairs.get(entry)?.text} />;
    if (entry.type === 'summary') {
      return (
        <Fold
          key={entry.id}
          icon={<FoldVertical aria-hidden />}
          summary={t('Older turns were summarised for the model')}
        >
          {() => <p class="verbatim">{entry.text}</p>}
        </Fold>
      );
    }
    if (entry.type !== 'assistant') return null;
    return (
      <Fragment key={entry.id}>
        <Reply entry={entry} withText={!shownElsewhere.has(entry)} />
        {format && entry === structured && <StructuredAnswer text={entry.text} format={format} chatId={chatId} />}
        {entry.calls.map((call) => drawCall(calls.get(call.id) ?? { call }))}
      </Fragment>
    );
  }

  return <>{turn.entries.map(draw)}</>;
}

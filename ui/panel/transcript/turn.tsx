import { FoldVertical } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { memo } from 'preact/compat';
import type { Entry, EntryOf } from '@/schema/entries';
import type { SavedModel } from '@/schema/model';
import { callsOf, directResults, endingOf, openQuestion, type Turn } from '@/ui/panel/derive/turns';
import { Answer } from './answer';
import { ApprovalCard } from './approval-card';
import { DirectResult } from './direct-result';
import { Ending } from './ending';
import { Fold } from './fold';
import { ReceiptView } from './receipt';
import { ToolLine } from './tool-line';
import { Undo } from './undo';
import { UserMessage } from './user-message';

const Reply = memo(
  ({ entry }: { entry: EntryOf<'assistant'> }): VNode => (
    <>
      <Answer text={entry.text} reasoning={entry.reasoning} after={entry.seq} />
      {entry.incomplete && <p class="aside">This answer is not complete. {entry.incomplete}</p>}
    </>
  ),
);

interface Props {
  turn: Turn;
  /** Only the latest turn can be continued. */
  latest: boolean;
  model?: SavedModel;
}

export const TurnView = memo(({ turn, latest, model }: Props): VNode => {
  const calls = callsOf(turn);
  const question = openQuestion(turn);
  const ending = endingOf(turn);

  function draw(entry: Entry): VNode | null {
    if (entry.type === 'summary') {
      return (
        <Fold key={entry.id} icon={<FoldVertical aria-hidden />} summary="Older turns were summarised for the model">
          {() => <p class="verbatim">{entry.text}</p>}
        </Fold>
      );
    }
    if (entry.type !== 'assistant') return null;
    return (
      <Fragment key={entry.id}>
        <Reply entry={entry} />
        {entry.calls.map((call) => (
          <Fragment key={call.id}>
            <ToolLine call={call} {...calls.get(call.id)} />
            {calls.get(call.id)?.result?.kept?.undo && <Undo chatId={entry.chatId} callId={call.id} />}
          </Fragment>
        ))}
      </Fragment>
    );
  }

  return (
    <article class="turn">
      <UserMessage {...turn.user} />
      {turn.entries.map(draw)}
      {directResults(turn).map((result) => (
        <DirectResult key={result.id} result={result} />
      ))}
      {question && <ApprovalCard key={question.id} question={question} />}
      {ending && <Ending ending={ending} latest={latest} model={model} />}
      {ending && <ReceiptView turn={turn} />}
    </article>
  );
});

import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import { t } from '@/lib/words';
import type { SavedModel } from '@/schema/model';
import { leanDoubt } from '@/ui/panel/derive/lean-doubt';
import { callsOf, directResults, endingOf, finalAnswer, type Turn, waitingQuestion } from '@/ui/panel/derive/turns';
import { ApprovalCard } from './approval-card';
import { DirectResult } from './direct-result';
import { Ending } from './ending';
import { ReceiptView } from './receipt';
import { Steps } from './steps';
import { TurnActions } from './turn-actions';
import { UserMessage } from './user-message';

interface Props {
  turn: Turn;
  /** Only the latest turn can be continued. */
  latest: boolean;
  model?: SavedModel;
}

export const TurnView = memo(({ turn, latest, model }: Props): VNode => {
  const question = waitingQuestion(turn);
  const ending = endingOf(turn);
  const doubt = ending?.outcome === 'done' && leanDoubt(turn);
  return (
    <article class="turn">
      <UserMessage turn={turn} />
      <Steps turn={turn} live={!ending} />
      {directResults(turn).map((result) => (
        <DirectResult key={result.id} result={result} />
      ))}
      {turn.user.recipe && ending?.outcome === 'done' && !finalAnswer(turn) && (
        <p class="aside">{t('The recipe is finished.')}</p>
      )}
      {doubt && <p class="aside">{doubt}</p>}
      {question && (
        <ApprovalCard
          key={question.id}
          question={question}
          asker={callsOf(turn).get(question.thread ?? '')?.started?.reach.delegates}
        />
      )}
      {ending && <Ending ending={ending} latest={latest} model={model} />}
      {ending && (
        <div key={turn.user.id} class="turn-foot" aria-live="off">
          <TurnActions turn={turn} />
          <ReceiptView turn={turn} />
        </div>
      )}
    </article>
  );
});

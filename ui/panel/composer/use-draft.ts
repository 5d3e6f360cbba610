import { useEffect, useMemo } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Actions } from '@/ui/use-actions';
import { Draft } from './draft';
import { DraftKeeper } from './draft-keeper';

/** The draft of the chat on show. One that is left while it still imports or sends is found again on return. */
export function useDraft(chatId: string, actions: Actions): [Draft, discard: (chatId: string) => void] {
  const { keeper, atWork } = useMemo(
    () => ({
      keeper: new DraftKeeper(() =>
        actions.report(
          t('Your draft could not be saved, and will be lost if the panel closes. Check that the disk has room.'),
        ),
      ),
      atWork: new Map<string, Draft>(),
    }),
    [actions],
  );
  const draft = useMemo(() => atWork.get(chatId) ?? new Draft(chatId, keeper, actions), [chatId, keeper]);
  useEffect(
    () => () => {
      if (draft.isAtRest) atWork.delete(draft.chatId);
      else atWork.set(draft.chatId, draft);
    },
    [draft],
  );
  return [draft, (id) => (id === chatId ? draft : atWork.get(id))?.discard()];
}

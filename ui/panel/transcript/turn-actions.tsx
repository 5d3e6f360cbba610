import { BookmarkPlus, RefreshCw, ScanSearch } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { EntryOf } from '@/schema/journal/entries';
import { CopyButton } from '@/ui/copy-button';
import { IconButton } from '@/ui/icon-button';
import { lazy } from '@/ui/lazy';
import { endingOf, finalAnswer, type Turn } from '@/ui/panel/derive/turns';
import { RestButton } from './at-rest';

const Regenerate = lazy(async () => (await import('./resend')).Regenerate);
const SaveRecipe = lazy(async () => (await import('@/ui/recipes/save-recipe')).SaveRecipe);

export function InspectButton({ user: { chatId, id } }: { user: EntryOf<'user'> }): VNode {
  const inspect = (): void => void window.open(`/inspector.html?${new URLSearchParams({ chat: chatId, run: id })}`);
  return <IconButton icon={ScanSearch} label={t('Inspect')} class="small" onClick={inspect} />;
}

/** What can be done with a turn that has ended. */
export function TurnActions({ turn }: { turn: Turn }): VNode {
  const [doing, setDoing] = useState<'regenerate' | 'save'>();
  const [savedAs, setSavedAs] = useState<string>();
  const close = (): void => setDoing(undefined);
  const { user } = turn;
  const answer = finalAnswer(turn);
  return (
    <>
      <div class="turn-actions">
        {answer && <CopyButton label={t('Copy answer')} text={answer.text} />}
        <RestButton icon={RefreshCw} label={t('Regenerate')} onClick={() => setDoing('regenerate')} />
        {endingOf(turn)?.outcome === 'done' && (
          <IconButton icon={BookmarkPlus} label={t('Save as recipe')} class="small" onClick={() => setDoing('save')} />
        )}
        <InspectButton user={user} />
      </div>
      {doing === 'regenerate' && <Regenerate user={user} onClose={close} />}
      {doing === 'save' && (
        <SaveRecipe chatId={user.chatId} userEntryId={user.id} onSaved={setSavedAs} onClose={close} />
      )}
      {savedAs && (
        <p class="aside" role="status">
          {t('Saved as the recipe /{name}', { name: savedAs })}
        </p>
      )}
    </>
  );
}

import { BookmarkPlus, FileDown, RefreshCw, ScanSearch } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { EntryOf } from '@/schema/journal/entries';
import { CopyButton } from '@/ui/copy-button';
import { download } from '@/ui/download';
import { nameAfterChat } from '@/ui/file-name';
import { IconButton } from '@/ui/icon-button';
import { lazy } from '@/ui/lazy';
import { endingOf, finalAnswer, type Turn } from '@/ui/panel/derive/turns';
import { useActions } from '@/ui/use-actions';
import { RestButton } from './at-rest';

const Regenerate = lazy(async () => (await import('./resend')).Regenerate);
const SaveRecipe = lazy(async () => (await import('@/ui/recipes/save-recipe')).SaveRecipe);

export function InspectButton({ user: { chatId, id } }: { user: EntryOf<'user'> }): VNode {
  const inspect = (): void => void window.open(`/inspector.html?${new URLSearchParams({ chat: chatId, run: id })}`);
  return <IconButton icon={ScanSearch} label={t('Inspect')} class="small" onClick={inspect} />;
}

async function saveAsDocument({ text, chatId }: EntryOf<'assistant'>): Promise<void> {
  const { toDocument } = await import('./to-document');
  download(await toDocument(text), `${await nameAfterChat(chatId)}.docx`);
}

/** What can be done with a turn that has ended. */
export function TurnActions({ turn }: { turn: Turn }): VNode {
  const { report } = useActions();
  const [doing, setDoing] = useState<'regenerate' | 'save'>();
  const [savedAs, setSavedAs] = useState<string>();
  const close = (): void => setDoing(undefined);
  const { user } = turn;
  const answer = finalAnswer(turn);
  return (
    <>
      <div class="turn-actions">
        {answer && <CopyButton label={t('Copy answer')} text={answer.text} />}
        {answer && (
          <IconButton
            icon={FileDown}
            label={t('Download as a document')}
            class="small"
            onClick={() => saveAsDocument(answer).catch(report)}
          />
        )}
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

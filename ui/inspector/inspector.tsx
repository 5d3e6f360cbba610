import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import type { Host } from '@/schema/host';
import { latestUnder, pathTo } from '@/schema/journal/branches';
import { recentChats } from '@/storage/queries';
import { type History, turnsOf } from '@/ui/panel/derive/history';
import type { Turn } from '@/ui/panel/derive/turns';
import { Notice } from '@/ui/panel/notice';
import { useChat } from '@/ui/panel/use-chat';
import { type Actions, ActionsContext } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { ByHand } from './by-hand';
import { Picker, type Shown } from './picker';
import { RunView } from './run-view';
import '@/ui/panel/panel.css';
import './inspector.css';
import { basicActions } from '@/ui/use-actions';

const LISTED_CHATS = 200;

/** The run may be on a branch that the panel does not show. */
function turnOf({ turns, entries }: History, runId: string | undefined): Turn | undefined {
  if (!runId) return turns.at(-1);
  const isIt = ({ user }: Turn): boolean => user.id === runId;
  return turns.find(isIt) ?? turnsOf(pathTo(entries, latestUnder(entries, runId)?.id), entries).find(isIt);
}

function Workspace({ host }: { host: Host }): VNode {
  const [shown, setShown] = useState<Shown>(() => Object.fromEntries(new URLSearchParams(location.search)));
  const [problem, setProblem] = useState<string>();
  const main = useRef<HTMLElement>(null);
  // There is no message box to return to after an approval, and no model's link is ever drawn.
  const actions = useMemo(
    (): Actions => ({ ...basicActions(host, setProblem), compose: () => main.current?.focus(), confirmLink() {} }),
    [host],
  );

  const chats = useLive(() => recentChats(LISTED_CHATS));
  const open = useChat(shown.chat ?? '');
  const chat = open?.chat;
  const turn = useMemo(() => open && turnOf(open.history, shown.run), [open?.history, shown.run]);
  const isSettled = open?.history.whole && !open.busy;

  useEffect(() => history.replaceState(null, '', `?${new URLSearchParams({ ...shown })}`), [shown]);
  // Once, so that work in another chat does not take this one's place.
  useEffect(() => void (!shown.chat && chats?.[0] && setShown({ chat: chats[0].id })), [chats]);

  const showSent = (chatId: string): void => {
    setShown({ chat: chatId });
    main.current?.focus();
  };

  return (
    <ActionsContext.Provider value={actions}>
      <header>
        <h1>{t('Inspector')}</h1>
        <Picker chats={chats ?? []} open={open} shown={shown} onPick={setShown} />
      </header>
      <main ref={main} tabIndex={-1}>
        {problem && <Notice text={problem} alert onDismiss={() => setProblem(undefined)} />}
        {chat && turn && <RunView key={turn.user.id} chat={chat} turn={turn} />}
        {!turn && isSettled && (shown.chat || chats?.length === 0) && (
          <p class="muted">
            {shown.chat
              ? t('This run is not stored. Choose another chat or run above.')
              : t('There are no runs yet. Send a message in the panel, or run a tool by hand.')}
          </p>
        )}
      </main>
      <aside>
        <ByHand chat={chat} onSent={showSent} />
      </aside>
    </ActionsContext.Provider>
  );
}

export function Inspector({ host }: { host: Host }): VNode {
  const [error] = useErrorBoundary();
  return (
    <div class="inspector">
      {error ? (
        <Notice alert text={t('The inspector could not show this run ({error}).', { error: errorText(error) })}>
          <button type="button" onClick={() => location.reload()}>
            {t('Reload')}
          </button>
        </Notice>
      ) : (
        <Workspace host={host} />
      )}
    </div>
  );
}

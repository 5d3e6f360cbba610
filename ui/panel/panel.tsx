import { Dexie } from 'dexie';
import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { storageFaultText } from '@/schema/data/storage-fault';
import type { Host } from '@/schema/host';
import { chatPage } from '@/schema/names';
import { unbegunChats } from '@/storage/chats/draft-queries';
import { getSettings, savedModels } from '@/storage/queries';
import { lazy } from '@/ui/lazy';
import { type Actions, ActionsContext } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { Composer, type ComposerHandle } from './composer/composer';
import { useDraft } from './composer/use-draft';
import { costLine, usagesOf } from './derive/cost';
import { FinishedNotice } from './finished-notice';
import { chatInAddress, LAST_CHAT } from './first-chat';
import { Header } from './header';
import { LinkDialog } from './link-dialog';
import { Notice } from './notice';
import { Transcript } from './transcript/transcript';
import { useChat } from './use-chat';
import { useEscape } from './use-escape';
import { Welcome } from './welcome';
import './panel.css';
import { basicActions } from '@/ui/use-actions';

const PastChats = lazy(async () => (await import('./past-chats/past-chats')).PastChats);

interface Props {
  host: Host;
  firstChatId: string;
}

function Workspace({ host, firstChatId }: Props): VNode {
  const [chatId, setChatId] = useState(firstChatId);
  const [browsing, setBrowsing] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [link, setLink] = useState<URL>();
  const [pickedId, setPickedId] = useState<string>();
  const composer = useRef<ComposerHandle>(null);

  const actions = useMemo(
    (): Actions => ({
      ...basicActions(host, setProblem),
      confirmLink: setLink,
      compose: (text) => composer.current?.compose(text),
    }),
    [host],
  );

  const open = useChat(chatId);
  const chat = open?.chat;
  const [draft, discardDraft] = useDraft(chatId, actions);
  const unbegun = useLive(unbegunChats) ?? [];
  const saved = useLive(() => Promise.all([savedModels(), getSettings()]));
  const [models = [], settings] = saved ?? [];
  const wantedId = (chat ? chat.modelId : pickedId) ?? settings?.modelId;
  const model = models.find(({ id }) => id === wantedId);
  const usages = useMemo(() => usagesOf(open?.history.whole ? open.history.entries : []), [open?.history]);

  useEffect(() => localStorage.setItem(LAST_CHAT, chatId), [chatId]);
  useEffect(() => {
    if (!browsing) actions.compose();
  }, [actions, browsing, chatId]);
  useEffect(() => host.onSummons(actions.compose), [host, actions]);

  const browse = (wanted: boolean): void => {
    setBrowsing(wanted);
    setProblem(undefined);
  };
  const switchTo = (id: string): void => {
    setChatId(id);
    setPickedId(undefined);
  };
  const show = (id: string): void => {
    switchTo(id);
    browse(false);
    actions.compose();
  };
  useEffect(() => host.onRewrite((news) => ('chatId' in news ? show(news.chatId) : setProblem(news.problem))), [host]);
  // No list shows a chat that never began, so "New chat" leads back to its draft. That way none is lost or piles up.
  const newChatId = (): string => {
    const isUnbegun = open ? !chat : unbegun.includes(chatId);
    if (isUnbegun && (draft.hasContent || !draft.isStored) && unbegun.length < 2) return chatId;
    return unbegun.find((id) => id !== chatId) ?? crypto.randomUUID();
  };
  const forget = (id: string): void => {
    discardDraft(id);
    if (id === chatId) switchTo(crypto.randomUUID());
  };
  const stop = (): void => {
    void actions.run({ type: 'stop', chatId });
    actions.compose();
  };
  const onStop = chat && chat.state !== 'idle' ? stop : undefined;
  useEscape(browsing ? () => browse(false) : onStop);

  return (
    <ActionsContext.Provider value={actions}>
      <Header
        browsing={browsing}
        models={models}
        model={model}
        onBrowse={browse}
        onPick={(modelId) => (chat ? actions.run({ type: 'pick-model', chatId, modelId }) : setPickedId(modelId))}
        onNew={() => show(newChatId())}
        onEnlarge={chat && !browsing && !chatInAddress() ? () => window.open(chatPage(chatId)) : undefined}
      />
      <main>
        {browsing ? (
          <PastChats currentId={chatId} onOpen={(id) => show(id ?? newChatId())} onDeleted={forget} />
        ) : (
          <Transcript key={chatId} open={open} model={model}>
            {open && saved && !chat && <Welcome hasModel={models.length > 0} />}
          </Transcript>
        )}
      </main>
      <footer>
        <FinishedNotice shownId={browsing ? undefined : chatId} onOpen={show} />
        {problem && (
          <Notice
            text={problem}
            alert
            onDismiss={() => {
              setProblem(undefined);
              actions.compose();
            }}
          />
        )}
        <div hidden={browsing}>
          <Composer handle={composer} draft={draft} modelId={chat ? undefined : model?.id} onStop={onStop} />
          {usages.length > 0 && <p class="chat-total">{t('This chat: {cost}', { cost: costLine(usages) })}</p>}
        </div>
      </footer>
      {link && <LinkDialog url={link} onClose={() => setLink(undefined)} />}
    </ActionsContext.Provider>
  );
}

export function Panel(props: Props): VNode {
  const [error] = useErrorBoundary();
  if (!error) return <Workspace {...props} />;
  // The chat itself may be what cannot be shown.
  const startAfresh = (): void => {
    localStorage.removeItem(LAST_CHAT);
    location.reload();
  };
  const text =
    error instanceof Dexie.DexieError
      ? storageFaultText(error)
      : t('Sidehand could not show your chats. Check that the disk has room. ({error})', { error: errorText(error) });
  return (
    <footer class="broken">
      <Notice alert text={text}>
        <button type="button" class="primary" onClick={() => location.reload()}>
          {t('Reload')}
        </button>
        <button type="button" onClick={startAfresh}>
          {t('New chat')}
        </button>
      </Notice>
    </footer>
  );
}

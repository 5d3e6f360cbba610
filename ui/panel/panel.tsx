import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from 'preact/hooks';
import type { Host } from '@/schema/host';
import { getSettings, savedModels } from '@/storage/queries';
import { useLive } from '@/ui/use-live';
import { Composer, type ComposerHandle } from './composer/composer';
import { type Actions, ActionsContext } from './context';
import { costLine, usagesOf } from './derive/cost';
import { Header } from './header';
import { LinkDialog } from './link-dialog';
import { Notice } from './notice';
import { PastChats } from './past-chats';
import { Transcript } from './transcript/transcript';
import { useChat } from './use-chat';
import { Welcome } from './welcome';
import './panel.css';

const LAST_CHAT = 'last-chat';

const messageOf = (problem: unknown): string => (problem instanceof Error ? problem.message : String(problem));

function Workspace({ host }: { host: Host }): VNode {
  const [chatId, setChatId] = useState(() => localStorage.getItem(LAST_CHAT) ?? crypto.randomUUID());
  const [browsing, setBrowsing] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [link, setLink] = useState<URL>();
  const [pickedId, setPickedId] = useState<string>();
  const composer = useRef<ComposerHandle>(null);

  const actions = useMemo((): Actions => {
    const report = (cause: unknown): void => setProblem(cause === undefined ? undefined : messageOf(cause));
    const run: Actions['run'] = async (command) => {
      report(undefined);
      try {
        await host.command(command);
        return true;
      } catch (error) {
        report(error);
        return false;
      }
    };
    return { host, run, report, confirmLink: setLink, compose: (text) => composer.current?.compose(text) };
  }, [host]);

  const open = useChat(chatId);
  const chat = open?.chat;
  const saved = useLive(() => Promise.all([savedModels(), getSettings()]));
  const [models = [], settings] = saved ?? [];
  const wantedId = (chat ? chat.modelId : pickedId) ?? settings?.modelId;
  const model = models.find(({ id }) => id === wantedId);
  const usages = useMemo(() => usagesOf(open?.history.entries ?? []), [open?.history]);

  useEffect(() => localStorage.setItem(LAST_CHAT, chatId), [chatId]);
  useEffect(() => {
    if (!browsing) actions.compose();
  }, [actions, browsing, chatId]);

  const show = (id: string = crypto.randomUUID()): void => {
    setChatId(id);
    setPickedId(undefined);
    setProblem(undefined);
  };
  const leaveList = (id?: string): void => {
    show(id);
    setBrowsing(false);
  };

  return (
    <ActionsContext.Provider value={actions}>
      <Header
        browsing={browsing}
        models={models}
        model={model}
        onBrowse={(wanted) => {
          setBrowsing(wanted);
          setProblem(undefined);
        }}
        onPick={(modelId) => (chat ? actions.run({ type: 'pick-model', chatId, modelId }) : setPickedId(modelId))}
        onNew={() => leaveList()}
      />
      <main>
        {browsing ? (
          <PastChats currentId={chatId} onOpen={leaveList} onDeleted={(id) => id === chatId && show()} />
        ) : (
          <Transcript key={chatId} open={open} model={model}>
            {open && saved && !chat && <Welcome hasModel={models.length > 0} />}
          </Transcript>
        )}
      </main>
      <footer>
        {problem && <Notice text={problem} alert onDismiss={() => setProblem(undefined)} />}
        <div hidden={browsing}>
          <Composer handle={composer} chatId={chatId} chat={chat} modelId={model?.id} />
          {usages.length > 0 && <p class="chat-total">This chat: {costLine(usages)}</p>}
        </div>
      </footer>
      {link && <LinkDialog url={link} onClose={() => setLink(undefined)} />}
    </ActionsContext.Provider>
  );
}

export function Panel({ host }: { host: Host }): VNode {
  const [error] = useErrorBoundary();
  if (!error) return <Workspace host={host} />;
  const startAgain = (): void => {
    // The chat itself may be what cannot be shown.
    localStorage.removeItem(LAST_CHAT);
    location.reload();
  };
  return (
    <footer class="broken">
      <Notice alert text={`Sidehand could not show your chats. Check that the disk has room. (${messageOf(error)})`}>
        <button type="button" class="primary" onClick={startAgain}>
          Reload
        </button>
      </Notice>
    </footer>
  );
}

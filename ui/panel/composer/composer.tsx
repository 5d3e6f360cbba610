import { ArrowUp, Camera, Paperclip, Square } from 'lucide-preact';
import type { Ref, VNode } from 'preact';
import { useEffect, useImperativeHandle, useRef, useState } from 'preact/hooks';
import { isBlocked } from '@/permissions/rules';
import { siteOf } from '@/permissions/sites';
import type { Chat } from '@/schema/chat';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/defaults';
import type { Tab } from '@/schema/policy';
import { siteRules } from '@/storage/queries';
import { IconButton } from '@/ui/icon-button';
import { Chip } from '@/ui/panel/chip';
import { useActions } from '@/ui/panel/context';
import { patternsToRequest } from '@/ui/panel/derive/consent';
import { SiteControl } from '@/ui/panel/site/site-control';
import { ImportCard } from '@/ui/tables/lazy';
import { useLive } from '@/ui/use-live';
import { ACCEPTED_FILES } from './files';
import { MessageBox, setText } from './message-box';
import { Queue } from './queue';
import { type Pending, useAttachments } from './use-attachments';
import './composer.css';

export interface ComposerHandle {
  compose(text?: string): void;
}

interface Props {
  handle: Ref<ComposerHandle | null>;
  chatId: string;
  chat?: Chat;
  modelId?: string;
}

function useDrop(onFiles: (files: FileList) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') onFiles(event.dataTransfer.files);
    };
    const mounted = new AbortController();
    for (const type of ['dragover', 'drop'] as const) document.addEventListener(type, take, { signal: mounted.signal });
    return () => mounted.abort();
  }, []);
}

export function Composer({ handle, chatId, chat, modelId }: Props): VNode {
  const { host, run, report, compose } = useActions();
  const box = useRef<HTMLTextAreaElement>(null);
  const sending = useRef(Promise.resolve());
  const [tab, setTab] = useState<Tab>();
  const [granted, setGranted] = useState<string[]>([]);
  const rules = useLive(siteRules) ?? [];
  const { pending, restore, remove, addTab, addFiles, addScreenshot } = useAttachments();
  /** Imports that a sent message waits for. Their cards stay while they have a question to ask or a note to show. */
  const [awaited, setAwaited] = useState<Pending[]>([]);
  const chips = pending.filter(({ job }) => !job);
  const site = tab && siteOf(tab.url);

  useEffect(() => host.watchTab(setTab), [host]);
  useEffect(() => host.watchAccess(setGranted), [host]);
  useDrop(addFiles);
  useImperativeHandle(handle, () => ({
    compose(text) {
      if (text && box.current && /^(\/\w* ?)?$/.test(box.current.value)) setText(box.current, text);
      box.current?.focus();
    },
  }));

  function submit(): void {
    const input = box.current;
    const text = input?.value.trim() ?? '';
    if (!input || (!text && pending.length === 0)) return;
    if (text.length > MAX_MESSAGE_CHARACTERS) {
      report(
        `This is over the limit of ${MAX_MESSAGE_CHARACTERS.toLocaleString('en')} characters. Add it as a file instead.`,
      );
      return;
    }
    // Before any await, or Firefox no longer sees the user's gesture. A refusal is reported by the read itself.
    const patterns = patternsToRequest({ text, attached: pending, currentTab: tab }, rules, granted);
    const access = patterns.length > 0 && host.requestAccess(patterns);
    setText(input, '');
    remove(...pending);
    setAwaited((all) => [...all, ...pending.filter(({ job }) => job?.busy)]);
    report(undefined);
    input.focus();

    const send = async (): Promise<void> => {
      await access;
      const attachments = (await Promise.all(pending.map((each) => each.finish(chatId)))).flat();
      await host.command({ type: 'send', chatId, text, attachments, tab, modelId: chat ? undefined : modelId });
    };
    // In turn, so that a short message cannot overtake one with a large file.
    sending.current = sending.current.then(send).catch((error) => {
      setText(input, [text, input.value].filter(Boolean).join('\n'));
      restore(pending);
      report(error);
    });
    void sending.current.then(() =>
      setAwaited((all) => all.filter((each) => !pending.includes(each) || each.job?.hasNotes)),
    );
  }

  function closeImport(closed: Pending): void {
    remove(closed);
    setAwaited((all) => all.filter((each) => each !== closed));
  }

  function stop(): void {
    void run({ type: 'stop', chatId });
    compose();
  }

  return (
    <>
      <Queue chatId={chatId} />
      <div class="composer">
        <div class="imports">
          {[...new Set([...awaited, ...pending])].map(
            (each) =>
              each.job && (
                <ImportCard
                  key={each.key}
                  job={each.job}
                  awaited={awaited.includes(each)}
                  onClose={() => closeImport(each)}
                />
              ),
          )}
        </div>
        {chips.length > 0 && (
          <div class="chips">
            {chips.map((each) => (
              <Chip key={each.key} kind={each.kind} label={each.label} onRemove={() => remove(each)} />
            ))}
          </div>
        )}
        <MessageBox box={box} rules={rules} onSubmit={submit} onTab={addTab} onFiles={addFiles} />
        <div class="composer-tools">
          <div class="attach overlaid">
            <Paperclip aria-hidden />
            <input
              type="file"
              multiple
              aria-label="Attach"
              title="Attach a file, a table or an image"
              accept={ACCEPTED_FILES}
              onChange={({ currentTarget: input }) => {
                addFiles([...(input.files ?? [])]);
                input.value = '';
              }}
            />
          </div>
          {tab && !(site && isBlocked(rules, site)) && (
            <IconButton icon={Camera} label="Add a screenshot" onClick={() => addScreenshot(site)} />
          )}
          <div class="composer-site">
            {site && <SiteControl key={site} site={site} rules={rules} chatId={chatId} />}
          </div>
          {chat && chat.state !== 'idle' && <IconButton icon={Square} label="Stop" class="stop" onClick={stop} />}
          <IconButton icon={ArrowUp} label="Send" class="primary send" onClick={submit} />
        </div>
      </div>
    </>
  );
}

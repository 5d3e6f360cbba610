import { ArrowUp, Camera, Paperclip, Square } from 'lucide-preact';
import type { Ref, VNode } from 'preact';
import { useEffect, useImperativeHandle, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import { LANGUAGE, t } from '@/lib/words';
import { isBlocked } from '@/permissions/rules';
import { siteOf } from '@/permissions/sites';
import type { Tab } from '@/schema/policy';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/sizes';
import { siteRules } from '@/storage/queries';
import { IconButton } from '@/ui/icon-button';
import { patternsToRequest } from '@/ui/panel/derive/consent';
import { SiteControl } from '@/ui/panel/site/site-control';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { Attached } from './attached';
import type { Draft } from './draft';
import { ACCEPTED_FILES } from './files';
import { MessageBox, setText } from './message-box';
import { OptionsMenu } from './options-menu';
import { pendingAttachment } from './pending';
import { Queue } from './queue';
import './composer.css';

export interface ComposerHandle {
  compose(text?: string): void;
}

interface Props {
  handle: Ref<ComposerHandle | null>;
  draft: Draft;
  /** The model for a chat that has not begun. */
  modelId?: string;
  /** Given while a run is unfinished. */
  onStop?(): void;
}

function useDrop(draft: Draft): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') draft.addFiles(event.dataTransfer.files);
    };
    const mounted = new AbortController();
    for (const type of ['dragover', 'drop'] as const) document.addEventListener(type, take, { signal: mounted.signal });
    return () => mounted.abort();
  }, [draft]);
}

export function Composer({ handle, draft, modelId, onStop }: Props): VNode {
  const { host, report, compose } = useActions();
  const box = useRef<HTMLTextAreaElement>(null);
  const suggested = useRef('');
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [tab, setTab] = useState<Tab>();
  const [granted, setGranted] = useState<string[]>([]);
  const rules = useLive(siteRules) ?? [];
  const site = tab && siteOf(tab.url);

  useLayoutEffect(() => {
    draft.onChange = redraw;
  }, [draft]);
  useEffect(() => host.watchTab(setTab), [host]);
  useEffect(() => host.watchAccess(setGranted), [host]);
  useEffect(
    () =>
      host.onSelection((selection) => {
        draft.add(pendingAttachment(selection));
        compose();
      }),
    [host, draft],
  );
  useDrop(draft);
  useImperativeHandle(handle, () => ({
    compose(text) {
      const { current } = box;
      // What the user has typed is never replaced.
      if (text && current && (current.value === suggested.current || /^(\/\S* ?)?$/.test(current.value))) {
        suggested.current = text;
        setText(current, text);
      }
      current?.focus();
    },
  }));

  function submit(): void {
    const text = draft.message.text.trim();
    if (!draft.hasContent) return;
    if (text.length > MAX_MESSAGE_CHARACTERS) {
      const limit = MAX_MESSAGE_CHARACTERS.toLocaleString(LANGUAGE);
      report(t('This is over the limit of {limit} characters. Add it as a file instead.', { limit }));
      return;
    }
    // Before any await, or Firefox no longer sees the user's gesture. A refusal is reported by the read itself.
    const patterns = patternsToRequest({ text, attached: draft.message.pending, currentTab: tab }, rules, granted);
    report(undefined);
    void draft.send({ tab, modelId }, patterns.length > 0 ? host.requestAccess(patterns) : undefined);
    compose();
  }

  function addScreenshot(): void {
    report(undefined);
    const image = host.screenshot().then(async (dataUrl) => (await fetch(dataUrl)).blob());
    draft.addImage(t('Screenshot'), image, site);
  }

  return (
    <>
      <Queue chatId={draft.chatId} />
      <div class="composer">
        <Attached draft={draft} />
        <MessageBox box={box} draft={draft} rules={rules} onSubmit={submit} />
        <div class="composer-tools">
          <div class="attach overlaid">
            <Paperclip aria-hidden />
            <input
              type="file"
              multiple
              aria-label={t('Attach')}
              title={t('Attach a file, a table or an image')}
              accept={ACCEPTED_FILES}
              onChange={({ currentTarget: input }) => {
                draft.addFiles([...(input.files ?? [])]);
                input.value = '';
              }}
            />
          </div>
          {tab && !(site && isBlocked(rules, site)) && (
            <IconButton icon={Camera} label={t('Add a screenshot')} onClick={addScreenshot} />
          )}
          <OptionsMenu options={draft.message.options} onChoose={(changes) => draft.choose(changes)} />
          <div class="composer-site">
            {site && <SiteControl key={site} site={site} rules={rules} chatId={draft.chatId} />}
          </div>
          {onStop && <IconButton icon={Square} label={t('Stop')} class="stop" onClick={onStop} />}
          <IconButton
            icon={ArrowUp}
            label={t('Send')}
            class={draft.hasContent ? 'primary send' : 'primary send idle'}
            onClick={submit}
          />
        </div>
      </div>
    </>
  );
}

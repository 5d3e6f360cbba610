// The two ways to send a message again. Each starts a branch, and the old one stays.
import type { VNode } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { Host } from '@/schema/host';
import type { EntryOf } from '@/schema/journal/entries';
import type { Tab } from '@/schema/policy';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/sizes';
import { isComposing } from '@/ui/is-composing';
import { Chip, labelOf } from '@/ui/panel/chip';
import { receiptOf } from '@/ui/panel/derive/receipt';
import { attachmentsAfterEdit, resendCommand } from '@/ui/panel/derive/resend';
import { Modal } from '@/ui/panel/modal';
import { useActions } from '@/ui/use-actions';
import { HistoryContext } from './answer';
import { AtRestContext } from './at-rest';

type User = EntryOf<'user'>;

interface Props {
  user: User;
  onClose(): void;
}

const currentTab = (host: Host): Promise<Tab | undefined> =>
  new Promise((resolve) => {
    const stop = host.watchTab((tab) => {
      stop();
      resolve(tab);
    });
  });

/** Resolves to whether it was sent. After that the turn is about to be replaced, so it is never sent twice. */
function useResend(): (user: User) => Promise<boolean> {
  const { host, run, report, compose } = useActions();
  const sent = useRef(false);
  return async (user) => {
    if (sent.current) return true;
    sent.current = true;
    try {
      const [open, current] = await Promise.all([host.openTabs(), currentTab(host)]);
      sent.current = await run(resendCommand(user, { open, current }));
    } catch (error) {
      sent.current = false;
      report(error);
    }
    if (sent.current) compose();
    return sent.current;
  };
}

/** The model on the new branch will not know what the old one did, and may do it again. */
function useWarning(user: User): string | undefined {
  const left = useContext(HistoryContext).current.turns.filter((turn) => turn.user.seq >= user.seq);
  const count = left.flatMap((turn) => receiptOf(turn).changed).length;
  if (count === 0) return undefined;
  return plural(
    count,
    'Sidehand made {count} change from here on. Asking again does not undo it, and may repeat it.',
    'Sidehand made {count} changes from here on. Asking again does not undo them, and may repeat them.',
  );
}

/** Sends at once, unless there is something to warn of. */
export function Regenerate({ user, onClose }: Props): VNode | null {
  const resend = useResend();
  const [warning, setWarning] = useState(useWarning(user));
  useEffect(() => {
    if (!warning) void resend(user).then((sent) => sent || onClose());
  }, [warning]);
  if (!warning) return null;
  const action = (
    <button type="button" class="primary" onClick={() => setWarning(undefined)}>
      {t('Ask again')}
    </button>
  );
  return (
    <Modal title={t('Ask again?')} action={action} onClose={onClose}>
      <p>{warning}</p>
    </Modal>
  );
}

export function Editor({ user, onClose }: Props): VNode {
  const { report } = useActions();
  const resend = useResend();
  const warning = useWarning(user);
  const atRest = useContext(AtRestContext);
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(user.text);
  const [kept, setKept] = useState(user.attachments);
  const attachments = attachmentsAfterEdit({ ...user, attachments: kept }, text);
  const ready = atRest && (text.trim() !== '' || attachments.length > 0);

  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(text.length, text.length);
  }, []);
  useLayoutEffect(() => {
    const style = box.current?.style;
    style?.setProperty('height', 'auto');
    style?.setProperty('height', `${(box.current?.scrollHeight ?? 0) + 2}px`);
  }, [text]);

  function submit(): void {
    if (text.length > MAX_MESSAGE_CHARACTERS) report(t('This is too long to send. Add it as a file instead.'));
    else if (ready) void resend({ ...user, text: text.trim(), attachments });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const action = event.key === 'Escape' ? onClose : event.key === 'Enter' && !event.shiftKey && submit;
    if (!action) return;
    event.preventDefault();
    action();
  }

  function remove(index: number): void {
    setKept(kept.filter((each) => each !== attachments[index]));
    box.current?.focus();
  }

  return (
    <div class="editor">
      {attachments.length > 0 && (
        <div class="chips">
          {attachments.map((each, index) => (
            <Chip key={index} kind={each.kind} label={labelOf(each)} onRemove={() => remove(index)} />
          ))}
        </div>
      )}
      <textarea
        ref={box}
        dir="auto"
        aria-label={t('Edited text')}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {warning && <small>{warning}</small>}
      <div class="buttons">
        <button type="button" onClick={onClose}>
          {t('Cancel')}
        </button>
        <button type="button" class="primary" disabled={!ready} onClick={submit}>
          {t('Ask again')}
        </button>
      </div>
    </div>
  );
}

import { ChevronLeft, ChevronRight, Pencil } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { leftRunningText } from '@/schema/connections/left-running';
import type { EntryOf } from '@/schema/journal/entries';
import { lazy } from '@/ui/lazy';
import { Chip, labelOf } from '@/ui/panel/chip';
import { reveal } from '@/ui/panel/derive/reveal';
import { endingOf, type Turn } from '@/ui/panel/derive/turns';
import { useActions } from '@/ui/use-actions';
import { RestButton } from './at-rest';
import { Fold } from './fold';
import { InspectButton } from './turn-actions';
import './user-message.css';

type User = EntryOf<'user'>;

function Wishes({ user: { format, forceTool, call, prompt, recipe } }: { user: User }): VNode {
  const recipeName = recipe && t('Recipe: {name}', { name: recipe.name });
  const wish = (summary: string, details: () => string): VNode => (
    <Fold summary={<span>{summary}</span>}>{() => <pre class="exact">{details()}</pre>}</Fold>
  );
  return (
    <>
      {prompt && wish(recipeName ?? t('Saved prompt'), () => prompt)}
      {format &&
        wish(format.columns ? t('Columns: {names}', { names: format.columns.join(', ') }) : t('Answer format'), () =>
          JSON.stringify(format.schema, null, 2),
        )}
      {call && wish(t('Run by hand: {tool}', { tool: call.name }), () => reveal(call.arguments))}
      {!prompt && recipeName && <small>{recipeName}</small>}
      {forceTool && <small>{t('First tool: {tool}', { tool: forceTool })}</small>}
    </>
  );
}

function Bubble({ user }: { user: User }): VNode {
  return (
    <>
      {user.attachments.length > 0 && (
        <div class="chips">
          {user.attachments.map((each, index) =>
            each.kind === 'image' ? (
              <img key={index} src={each.dataUrl} alt={each.name} />
            ) : (
              <Chip key={index} kind={each.kind} label={labelOf(each)} />
            ),
          )}
        </div>
      )}
      {user.text && (
        <p class="verbatim" dir="auto">
          {user.text}
        </p>
      )}
    </>
  );
}

const Editor = lazy<{ user: User; onClose(): void }>(async () => (await import('./resend')).Editor, Bubble);

function Versions({ turn: { user, versions } }: { turn: Turn }): VNode {
  const { run } = useActions();
  const index = versions.indexOf(user.id);
  const show = (entryId: string | undefined): (() => void) | undefined =>
    entryId ? () => run({ type: 'show-branch', chatId: user.chatId, entryId }) : undefined;
  return (
    <div class="versions">
      <RestButton icon={ChevronLeft} label={t('Previous version')} onClick={show(versions[index - 1])} />
      <small aria-live="polite" aria-atomic>
        {t('{number} of {count}', { number: index + 1, count: versions.length })}
      </small>
      <RestButton icon={ChevronRight} label={t('Next version')} onClick={show(versions[index + 1])} />
    </div>
  );
}

export function UserMessage({ turn }: { turn: Turn }): VNode {
  const { user, versions } = turn;
  const [edited, setEdited] = useState<User>();
  const editing = edited === user;
  const opener = useRef<HTMLSpanElement>(null);
  const cancelled = useRef(false);
  useLayoutEffect(() => {
    if (cancelled.current) opener.current?.querySelector('button')?.focus();
    cancelled.current = false;
    if (!editing) setEdited(undefined);
  }, [editing]);
  const cancel = (): void => {
    cancelled.current = true;
    setEdited(undefined);
  };

  return (
    <>
      <div class="user-message">
        <span class="visually-hidden">{t('You:')} </span>
        {editing ? <Editor user={user} onClose={cancel} /> : <Bubble user={user} />}
        <Wishes key={user.id} user={user} />
        <div class="turn-actions" aria-live="off" hidden={editing}>
          {!endingOf(turn) && <InspectButton user={user} />}
          {endingOf(turn) && !user.call && (
            <span class="edit" ref={opener}>
              <RestButton icon={Pencil} label={t('Edit')} onClick={() => setEdited(user)} />
            </span>
          )}
          {versions.length > 1 && <Versions turn={turn} />}
        </div>
      </div>
      {user.leftRunning && <p class="aside danger">{leftRunningText(user.leftRunning)}</p>}
    </>
  );
}

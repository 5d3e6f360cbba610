import { Check, CircleAlert, CircleCheck, Info, LoaderCircle } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '@/lib/words';

export function Group({
  title,
  about,
  children,
}: {
  title: string;
  about?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <section>
      <h2>{title}</h2>
      {about && <p class="about">{about}</p>}
      {children}
    </section>
  );
}

/** A row's name, with a quieter line below it. */
export function Caption({ title, detail }: { title: ComponentChildren; detail?: ComponentChildren }): VNode {
  return (
    <span class="caption">
      <span>{title}</span> {detail && <small>{detail}</small>}
    </span>
  );
}

const ICONS = { good: CircleCheck, bad: CircleAlert, plain: Info, busy: LoaderCircle };

export interface Note {
  tone: keyof typeof ICONS;
  text: string;
}

interface NoticeProps {
  tone: Note['tone'];
  action?: { label: string; run(): void };
  children: ComponentChildren;
}

export function Notice({ tone, action, children }: NoticeProps): VNode {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`}>
      <Icon />
      <p>{children}</p>
      {action && (
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}

/** Stays in the page while empty, or screen readers would not announce its first note. */
export function Status({ note }: { note: Note | undefined }): VNode {
  return <div role="status">{note && <Notice tone={note.tone}>{note.text}</Notice>}</div>;
}

export function SaveRow({ saved, children }: { saved: boolean; children?: ComponentChildren }): VNode {
  return (
    <div class="actions">
      <button type="submit" class="primary">
        {t('Save')}
      </button>
      {children}
      <span role="status" class="saved">
        {saved && (
          <>
            <Check />
            {t('Saved')}
          </>
        )}
      </span>
    </div>
  );
}

export function OutsideLink({ href, children }: { href: string; children: ComponentChildren }): VNode {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

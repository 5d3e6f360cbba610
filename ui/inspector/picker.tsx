import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import type { Chat } from '@/schema/journal/chat';
import type { OpenChat } from '@/ui/panel/use-chat';

const LABEL_CHARACTERS = 60;
const WHEN = new Intl.DateTimeFormat(LANGUAGE, { dateStyle: 'short', timeStyle: 'short' });

/** The page's address holds these. Without `run`, the chat's latest is followed. */
export interface Shown {
  chat?: string;
  run?: string;
}

interface Props {
  chats: Chat[];
  open?: OpenChat;
  shown: Shown;
  onPick(shown: Shown): void;
}

export function Picker({ chats, open, shown, onPick }: Props): VNode | null {
  const older = open?.chat && !chats.some(({ id }) => id === shown.chat) ? [open.chat] : [];
  const runs = open?.history.entries.flatMap((entry) => (entry.type === 'user' && !entry.thread ? entry : [])) ?? [];
  if (chats.length === 0) return null;
  return (
    <>
      <label>
        {t('Chat')}
        <select value={shown.chat} onChange={({ currentTarget: { value } }) => onPick({ chat: value })}>
          {[...chats, ...older].map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label>
        {t('Message')}
        <select
          value={shown.run ?? ''}
          onChange={({ currentTarget: { value } }) => onPick({ chat: shown.chat, ...(value && { run: value }) })}
        >
          <option value="">{t('The latest')}</option>
          {runs.toReversed().map(({ id, time, text }) => (
            <option key={id} value={id}>
              {`${WHEN.format(time)} · ${text.slice(0, LABEL_CHARACTERS)}`}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

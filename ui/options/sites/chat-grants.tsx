import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { withoutChatGrant } from '@/permissions/changes';
import type { ToolInfo } from '@/schema/commands';
import { chatGrants, getChat } from '@/storage/queries';
import { Caption, Group } from '@/ui/options/layout';
import { describeGrant } from './grant-words';
import { RevocableRow } from './revocable-row';
import type { EditableGrants } from './use-grants';

interface GrantedChat {
  id: string;
  title?: string;
}

/** The latest first. */
export async function chatsWithGrants(): Promise<GrantedChat[]> {
  const ids = new Set((await chatGrants()).map(({ chatId }) => chatId));
  const chats = await Promise.all([...ids].map(async (id) => ({ ...(await getChat(id)), id })));
  return chats.sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
}

interface Props {
  chats: GrantedChat[];
  grants: EditableGrants;
  tools: ToolInfo[];
}

export function ChatGrants({ chats, grants: { held, change }, tools }: Props): VNode {
  const byChat = Map.groupBy(held.chat, ({ chatId }) => chatId);
  return (
    <Group title={t('Allowed for one chat')}>
      <div class="card">
        {held.chat.length === 0 && (
          <div class="row">
            <Caption title={t('Nothing yet')} detail={t('What you grant with “Allow for this chat” is listed here.')} />
          </div>
        )}
        {chats.flatMap(({ id, title }) =>
          (byChat.get(id) ?? []).map((grant) => (
            <RevocableRow
              key={grant.id}
              title={describeGrant(grant, tools)}
              detail={t('In “{chat}”', { chat: title || t('New chat') })}
              onRevoke={(said) => change(withoutChatGrant(held, grant), said)}
            />
          )),
        )}
      </div>
    </Group>
  );
}

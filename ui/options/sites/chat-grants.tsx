import type { VNode } from 'preact';
import type { ToolInfo } from '@/schema/commands';
import type { ChatGrant } from '@/schema/policy';
import { t } from '@/schema/words';
import { chatGrants, getChat } from '@/storage/queries';
import { usePage } from '@/ui/options/context';
import { Caption, Group } from '@/ui/options/layout';
import { describeGrant } from './grant-words';

interface GrantedChat {
  title?: string;
  grants: ChatGrant[];
}

/** The latest chat first. */
export async function grantsByChat(): Promise<GrantedChat[]> {
  const byChat = Map.groupBy(await chatGrants(), (grant) => grant.chatId);
  const chats = await Promise.all([...byChat].map(async ([id, grants]) => ({ ...(await getChat(id)), grants })));
  return chats.sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
}

export { describeGrant, toolTitle } from './grant-words';

export function ChatGrants({ chats, tools }: { chats: GrantedChat[]; tools: ToolInfo[] }): VNode {
  const { write } = usePage();
  return (
    <Group title={t('Allowed for one chat')}>
      <div class="card">
        {chats.length === 0 && (
          <div class="row">
            <Caption title={t('Nothing yet')} detail={t('What you grant with “Allow for this chat” is listed here.')} />
          </div>
        )}
        {chats.flatMap(({ title, grants }) =>
          grants.map((grant) => (
            <div key={grant.id} class="row">
              <Caption
                title={describeGrant(grant, tools)}
                detail={t('In “{chat}”', { chat: title || t('New chat') })}
              />
              <button type="button" onClick={() => write({ type: 'change-grants', rules: [], chat: [], removedRules: [], removedChat: [grant.id] })}>
                {t('Revoke')}
                <span class="visually-hidden"> {describeGrant(grant, tools)}</span>
              </button>
            </div>
          )),
        )}
      </div>
    </Group>
  );
}

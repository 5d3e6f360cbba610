import type { VNode } from 'preact';
import { siteLabel } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import { toolOfGrant } from '@/schema/connection';
import type { ChatGrant } from '@/schema/policy';
import { t } from '@/schema/words';
import { chatGrants, getChat } from '@/storage/queries';
import { usePage } from '@/ui/options/context';
import { Caption, Group } from '@/ui/options/layout';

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

export const toolTitle = (granted: string, tools: ToolInfo[]): string =>
  tools.find(({ name }) => name === toolOfGrant(granted))?.title ?? toolOfGrant(granted);

export function describeGrant(grant: ChatGrant, tools: ToolInfo[]): string {
  const site = siteLabel(grant.site);
  if (grant.kind === 'flow')
    return t('Send what was read from {source} to {site}', { source: grant.source.label, site });
  return `${grant.kind === 'button' ? `“${grant.name}”` : toolTitle(grant.tool, tools)}: ${site}`;
}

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
              <button type="button" onClick={() => write({ type: 'revoke-chat-grant', id: grant.id })}>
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

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { McpServer } from '@/schema/connections/mcp';
import { mcpServers } from '@/storage/connections/mcp-queries';
import { TextField } from '@/ui/options/fields';
import { Group, Status } from '@/ui/options/layout';
import { useGrants } from '@/ui/options/sites/use-grants';
import { typedKey } from '@/ui/options/typed-key';
import { InputProblem, submitting, useForm } from '@/ui/options/use-form';
import { useNote } from '@/ui/options/use-note';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { demandAccess, typedUrl } from './reaching';
import { RemoteAgents } from './remote-agents';
import { ServerRow } from './server-row';
import './connections.css';

function typedServer(text: string): string {
  const bare = text.replace(/\p{Cf}/gu, '').replace(/^["'`“‘<]+|["'`”’>,]+$/g, '');
  if (/^(?:npx|uvx|docker|node|python3?)\s/.test(bare))
    throw new InputProblem(
      t('That is a command, and an extension cannot start programs. Run the server over HTTP, and enter its address.'),
    );
  const url = typedUrl(bare, t('Type the server’s address, such as https://mcp.example.com/mcp.'));
  // Servers print this as the address that they listen on, but browsers will not connect to it.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  return url.href;
}

const added = ({ name, tools, signIn }: McpServer): string =>
  signIn
    ? t('Added {name}. Sign in to get its tools.', { name })
    : plural(tools.length, 'Added {name}, with {count} tool.', 'Added {name}, with {count} tools.', { name });

export function ConnectionsSection(): VNode | null {
  const { host } = usePage();
  const servers = useLive(mcpServers);
  const grants = useGrants();
  const form = useForm({ url: '', token: '' });
  const [note, attempt, setNote] = useNote();
  const [openId, setOpenId] = useState<string>();
  if (!servers || !grants) return null;

  async function add(): Promise<void> {
    const typed = form.read((field) => ({ url: field('url', typedServer), token: field('token', typedKey) }));
    if (!typed || note?.tone === 'busy') return;
    await attempt(t('Connecting to {host}…', { host: new URL(typed.url).host }), async () => {
      await demandAccess(host, typed.url);
      const server = await host.command({ type: 'add-mcp-server', ...typed });
      setOpenId(server.id);
      form.markSaved({ url: '', token: '' });
      return { tone: 'good', text: added(server) };
    });
  }

  return (
    <>
      <Group
        title={t('MCP servers')}
        about={t(
          'The model can use the tools of a server that you add. Sidehand asks you first, and shows what is sent.',
        )}
      >
        <form ref={form.ref} class="card padded" onSubmit={submitting(add)}>
          <TextField label={t('Server URL')} placeholder="https://mcp.example.com/mcp" {...form.field('url')} />
          <TextField
            label={t('Token')}
            secret
            hint={t('Only if the server needs one. Leave it empty to sign in with your account.')}
            {...form.field('token')}
          />
          <div class="actions">
            <button type="submit" class="primary">
              {t('Add server')}
            </button>
          </div>
          <Status note={note} />
        </form>
        {servers.length > 0 && (
          <div class="card">
            {servers.map((server) => (
              <ServerRow
                key={server.id}
                server={server}
                grants={grants}
                open={server.id === openId}
                onToggle={() => setOpenId(server.id === openId ? undefined : server.id)}
                onRemove={() => {
                  setNote(undefined);
                  form.ref.current?.querySelector('input')?.focus();
                }}
              />
            ))}
          </div>
        )}
      </Group>
      <RemoteAgents />
    </>
  );
}

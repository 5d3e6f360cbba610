import { ChevronRight, RefreshCw, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import { hostPattern } from '@/permissions/sites';
import type { Command } from '@/schema/commands';
import type { McpServer } from '@/schema/connections/mcp';
import { IconButton } from '@/ui/icon-button';
import { AccessNotice } from '@/ui/options/access';
import { ConfirmRow } from '@/ui/options/confirm-row';
import { Caption, Notice, Status } from '@/ui/options/layout';
import type { EditableGrants } from '@/ui/options/sites/use-grants';
import { useNote } from '@/ui/options/use-note';
import { usePage } from '@/ui/options/use-page';
import { ServerAccess } from './server-access';
import { ServerTools } from './server-tools';

interface Props {
  server: McpServer;
  grants: EditableGrants;
  open: boolean;
  onToggle(): void;
  onRemove(): void;
}

export function ServerRow({ server, grants, open, onToggle, onRemove }: Props): VNode {
  const { host, write } = usePage();
  const [note, attempt] = useNote();
  const [confirming, setConfirming] = useState(false);
  const { id, name, url, tools, problem, signIn, oauth } = server;
  const { host: address, pathname } = new URL(url);
  const signInSites = signIn?.origins ?? (oauth ? [oauth.tokenEndpoint] : []);

  /** Call it first in a click, since it may ask for the browser's permission. */
  async function send(command: Command): Promise<void> {
    const signsIn = command.type === 'sign-in-mcp-server';
    const doing = signsIn ? t('Waiting for you to sign in…') : t('Connecting to {host}…', { host: address });
    await attempt(doing, async () => {
      await host.requestAccess([url, ...(signsIn ? signInSites : [])].map(hostPattern));
      await host.command(command);
    });
  }

  function remove(): void {
    onRemove();
    write({ type: 'remove-mcp-server', id });
  }

  return (
    <div class="server">
      <div class="row item">
        <button type="button" class="opener" aria-expanded={open} onClick={onToggle}>
          <ChevronRight class="chevron" />
          <Caption
            title={name}
            detail={`${address}${pathname} · ${plural(tools.length, '{count} tool', '{count} tools')}`}
          />
        </button>
        <IconButton
          icon={RefreshCw}
          label={t('Refresh {name}', { name })}
          tip={t('Refresh')}
          onClick={() => send({ type: 'refresh-mcp-server', id })}
        />
        <IconButton
          icon={Trash2}
          label={t('Remove {name}', { name })}
          tip={t('Remove')}
          onClick={() => setConfirming(true)}
        />
      </div>
      {confirming && (
        <ConfirmRow
          warning={t('This also deletes its token and what you have allowed it.')}
          action={t('Remove server')}
          onConfirm={remove}
          onKeep={() => setConfirming(false)}
        />
      )}
      <AccessNotice patterns={[hostPattern(url)]} to={address} />
      {signIn ? (
        <Notice tone="plain" action={{ label: t('Sign in'), run: () => send({ type: 'sign-in-mcp-server', id }) }}>
          {t('This server wants you to sign in at {site}.', { site: new URL(signIn.origins[0] ?? url).host })}
        </Notice>
      ) : (
        problem && <Notice tone="bad">{problem}</Notice>
      )}
      <Status note={note} />
      {open && (
        <div class="rule">
          <ServerTools server={server} grants={grants} />
          <ServerAccess id={id} offersSignIn={signInSites.length > 0} send={send} />
        </div>
      )}
    </div>
  );
}

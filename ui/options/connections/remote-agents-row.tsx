import { RefreshCw, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { hostPattern, siteLabel } from '@/permissions/sites';
import type { RemoteAgent } from '@/schema/connections/a2a';
import { IconButton } from '@/ui/icon-button';
import { AccessNotice } from '@/ui/options/access';
import { ConfirmRow } from '@/ui/options/confirm-row';
import { usePage } from '@/ui/options/use-page';

export function AgentRow({ agent, onRefresh }: { agent: RemoteAgent; onRefresh(): void }): VNode {
  const { write } = usePage();
  const [confirming, setConfirming] = useState(false);
  const { id, title: name, description, skills, url, version } = agent;
  return (
    <div>
      <div class="row">
        <span class="caption">
          <bdi>{name}</bdi>
          <small>{`${siteLabel(url)} · A2A ${version}`}</small>
          {description && <small dir="auto">{description}</small>}
          {skills.length > 0 && <small>{t('Skills: {skills}', { skills: skills.join(', ') })}</small>}
        </span>
        <IconButton icon={RefreshCw} label={t('Read the card of {name} again', { name })} onClick={onRefresh} />
        <IconButton icon={Trash2} label={t('Remove {name}', { name })} onClick={() => setConfirming(true)} />
      </div>
      {confirming && (
        <ConfirmRow
          warning={t('Remove {name}, and any token saved for it?', { name })}
          action={t('Remove agent')}
          onConfirm={() => write({ type: 'remove-agent', id })}
          onKeep={() => setConfirming(false)}
        />
      )}
      <AccessNotice patterns={[hostPattern(url)]} to={siteLabel(url)} />
    </div>
  );
}

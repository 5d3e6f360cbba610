import { RefreshCw, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hostPattern, siteLabel } from '@/permissions/sites';
import type { RemoteAgent } from '@/schema/a2a';
import { t } from '@/schema/words';
import { IconButton } from '@/ui/icon-button';
import { AccessNotice } from '@/ui/options/access';
import { usePage } from '@/ui/options/context';
import { Caption } from '@/ui/options/layout';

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
        <div class="row buttons" role="alert">
          <Caption title={t('Remove {name}, and any token saved for it?', { name })} />
          <button type="button" class="danger" onClick={() => write({ type: 'remove-agent', id })}>
            {t('Remove agent')}
          </button>
          <button type="button" onClick={() => setConfirming(false)}>
            {t('Keep')}
          </button>
        </div>
      )}
      <AccessNotice patterns={[hostPattern(url)]} to={siteLabel(url)} />
    </div>
  );
}

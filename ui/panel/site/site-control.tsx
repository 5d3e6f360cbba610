import { Shield, ShieldBan, ShieldCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isBlocked } from '@/permissions/rules';
import { siteLabel } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import type { Access, SiteRule } from '@/schema/policy';
import { t } from '@/schema/words';
import { chatGrants } from '@/storage/queries';
import { useActions } from '@/ui/panel/context';
import { accessOn, grantsOn } from '@/ui/panel/derive/site-access';
import { useLive } from '@/ui/use-live';
import { SiteSheet } from './site-sheet';
import './site.css';

const SHEET_ID = 'site-sheet';

export function SiteControl({ site, rules, chatId }: { site: string; rules: SiteRule[]; chatId: string }): VNode {
  const { host, report } = useActions();
  const [tools, setTools] = useState<ToolInfo[]>([]);
  const [open, setOpen] = useState(false);
  const grants = grantsOn(useLive(() => chatGrants(chatId), [chatId]) ?? [], site);
  useEffect(() => {
    host
      .command({ type: 'list-tools' })
      .then((all) => setTools(all.filter((tool) => tool.touchesSites && !tool.connected)), report);
  }, [host]);

  const standing = tools.map(({ name }) => accessOn(rules, site, name).access);
  const [Icon, label] = ((): [typeof Shield, string] => {
    const named = { site: siteLabel(site) };
    const isEvery = (access: Access): boolean => standing.length > 0 && standing.every((each) => each === access);
    if (isBlocked(rules, site)) return [ShieldBan, t('Site access for {site}: blocked', named)];
    if (isEvery('deny')) return [ShieldBan, t('Site access for {site}: not allowed', named)];
    if (isEvery('allow')) return [ShieldCheck, t('Site access for {site}: allowed', named)];
    if (standing.includes('allow')) return [ShieldCheck, t('Site access for {site}: partly allowed', named)];
    if (grants.length > 0) return [ShieldCheck, t('Site access for {site}: allowed in this chat', named)];
    return [Shield, t('Site access for {site}: asks first', named)];
  })();

  return (
    <>
      <button type="button" class="quiet site-button" popovertarget={SHEET_ID} aria-label={label} title={label}>
        <Icon aria-hidden />
        <span class="clipped">{siteLabel(site)}</span>
      </button>
      <div
        id={SHEET_ID}
        class="sheet site-sheet"
        popover="auto"
        onToggle={(event) => setOpen(event.newState === 'open')}
      >
        {open && <SiteSheet site={site} rules={rules} tools={tools} grants={grants} />}
      </div>
    </>
  );
}

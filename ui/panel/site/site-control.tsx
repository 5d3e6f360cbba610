import { Shield, ShieldBan, ShieldCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isBlocked } from '@/permissions/rules';
import { siteLabel } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import type { SiteRule } from '@/schema/policy';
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
    host.command({ type: 'list-tools' }).then((all) => setTools(all.filter((tool) => tool.touchesSites)), report);
  }, [host]);

  const standing = tools.map(({ name }) => accessOn(rules, site, name).access);
  const [Icon, state] = ((): [typeof Shield, string] => {
    if (isBlocked(rules, site)) return [ShieldBan, 'blocked'];
    if (standing.length > 0 && standing.every((access) => access === 'deny')) return [ShieldBan, 'not allowed'];
    if (standing.includes('allow'))
      return [ShieldCheck, standing.every((each) => each === 'allow') ? 'allowed' : 'partly allowed'];
    return grants.length > 0 ? [ShieldCheck, 'allowed in this chat'] : [Shield, 'asks first'];
  })();
  const label = `Site access for ${siteLabel(site)}: ${state}`;

  return (
    <>
      <button type="button" class="quiet site-button" popovertarget={SHEET_ID} aria-label={label} title={label}>
        <Icon aria-hidden />
        <span class="clipped">{siteLabel(site)}</span>
      </button>
      <div id={SHEET_ID} class="site-sheet" popover="auto" onToggle={(event) => setOpen(event.newState === 'open')}>
        {open && <SiteSheet site={site} rules={rules} tools={tools} grants={grants} />}
      </div>
    </>
  );
}

import { Shield, ShieldBan, ShieldCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { siteLabel } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import type { SiteRule } from '@/schema/policy';
import { chatGrants, getSettings } from '@/storage/queries';
import { summaryOn } from '@/ui/panel/derive/site-access';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { useSingleClicks } from '@/ui/use-single-clicks';
import { SiteSheet } from './site-sheet';
import './site.css';

const SHEET_ID = 'site-sheet';
const ICONS = { allow: ShieldCheck, ask: Shield, deny: ShieldBan };

export function SiteControl({ site, rules, chatId }: { site: string; rules: SiteRule[]; chatId: string }): VNode {
  const { host, report } = useActions();
  const [tools, setTools] = useState<ToolInfo[]>([]);
  const [open, setOpen] = useState(false);
  const chat = useLive(() => chatGrants(chatId), [chatId]) ?? [];
  const settings = useLive(getSettings) ?? DEFAULT_SETTINGS;
  const sheet = useRef<HTMLDivElement>(null);
  useSingleClicks(sheet);
  useEffect(() => {
    host
      .command({ type: 'list-tools' })
      .then((all) => setTools(all.filter((tool) => tool.touchesSites && !tool.connected)), report);
  }, [host]);

  const standing = { ...settings, rules, chat };
  const [access, label] = summaryOn(
    site,
    tools.map(({ name }) => name),
    standing,
  );
  const Icon = ICONS[access];

  return (
    <>
      <button type="button" class="quiet site-button" popovertarget={SHEET_ID} aria-label={label} title={label}>
        <Icon aria-hidden />
        <span class="clipped">{siteLabel(site)}</span>
      </button>
      <div
        ref={sheet}
        id={SHEET_ID}
        class="sheet site-sheet"
        popover="auto"
        onToggle={(event) => setOpen(event.newState === 'open')}
      >
        {open && <SiteSheet site={site} tools={tools} standing={standing} />}
      </div>
    </>
  );
}

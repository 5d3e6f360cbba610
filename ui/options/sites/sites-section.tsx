import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { ownRule, withRule } from '@/permissions/changes';
import { siteOf, typedAddress } from '@/permissions/sites';
import type { SiteRule } from '@/schema/policy';
import { TextField } from '@/ui/options/fields';
import { Caption, Group } from '@/ui/options/layout';
import { InputProblem, submitting, useForm } from '@/ui/options/use-form';
import { useTools } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { AllSites } from './all-sites';
import { ChatGrants, chatsWithGrants } from './chat-grants';
import { RuleRow, ruleTitle } from './rule-row';
import { useGrants } from './use-grants';

/** A leading `*.` means the subdomains too. */
function typedSite(text: string): Pick<SiteRule, 'site' | 'subdomains'> {
  const bare = text.replace(/^(https?:\/\/)?\*\./i, '$1');
  const site = /^[^/?#]*[\s@]/.test(bare) ? undefined : siteOf(typedAddress(bare));
  // Browsers differ in which signs they let into a host name.
  if (!site || !/^(?:[\w.-]+|\[.+\])$/.test(new URL(site).hostname)) {
    throw new InputProblem(t('Type one web address, such as example.com or *.example.com.'));
  }
  return { site, subdomains: bare !== text };
}

export function SitesSection(): VNode | null {
  const grants = useGrants();
  const chats = useLive(chatsWithGrants);
  const tools = useTools();
  const form = useForm({ site: '' });
  const [openSite, setOpenSite] = useState<string>();
  // Drawn all at once, so that no switch moves from under the pointer.
  if (!grants || !chats || !tools) return null;
  const { held, change } = grants;

  async function add(): Promise<void> {
    const typed = form.read((field) => field('site', typedSite));
    if (!typed) return;
    const rule = ownRule(held, typed.site);
    setOpenSite(rule.site);
    if (await change(withRule(held, { ...rule, subdomains: rule.subdomains || typed.subdomains }))) {
      form.markSaved({ site: '' });
    }
  }

  return (
    <>
      <Group
        title={t('Rules')}
        about={t('Sidehand asks before it uses a site, unless a rule here says otherwise. Changes hold at once.')}
      >
        <div class="card">
          <form ref={form.ref} class="padded" onSubmit={submitting(add)}>
            <TextField
              label={t('Site')}
              placeholder="example.com"
              hint={t('Write *.example.com to include subdomains.')}
              {...form.field('site')}
            >
              <button type="submit">{t('Add site')}</button>
            </TextField>
          </form>
          {held.rules.length === 0 && (
            <div class="row">
              <Caption
                title={t('No rules yet')}
                detail={t('Add a site above, or choose “Always allow” when Sidehand asks.')}
              />
            </div>
          )}
          {held.rules
            .toSorted((a, b) => ruleTitle(a).localeCompare(ruleTitle(b)))
            .map((rule) => (
              <RuleRow
                key={rule.site}
                rule={rule}
                grants={grants}
                tools={tools}
                open={rule.site === openSite}
                onToggle={() => setOpenSite(rule.site === openSite ? undefined : rule.site)}
              />
            ))}
        </div>
      </Group>
      <ChatGrants chats={chats} grants={grants} tools={tools} />
      <AllSites />
    </>
  );
}

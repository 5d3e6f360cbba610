import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { rulesFor } from '@/permissions/rules';
import { rulePatterns, siteLabel } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import type { Access, ChatGrant, SiteRule } from '@/schema/policy';
import { t } from '@/schema/words';
import { getSettings } from '@/storage/queries';
import { useActions } from '@/ui/panel/context';
import { accessOn, blockingRules, rulesToBlock, rulesToSet } from '@/ui/panel/derive/site-access';
import { useLive } from '@/ui/use-live';

// "Deny" is the name of the approval card's button, and of nothing else.
const ACCESSES: [Access, string][] = [
  ['allow', t('Allow')],
  ['ask', t('Ask')],
  ['deny', t('Never')],
];

/** Names the rules that reach beyond this site, since a change here can alter them. */
function WiderRules({ rules, site }: { rules: SiteRule[]; site: string }): VNode | null {
  const wider = rules.filter((rule) => rule.site !== site || rule.subdomains);
  if (wider.length === 0) return null;
  const names = wider.map((rule) =>
    rule.subdomains ? t('{site} and its subdomains', { site: rule.site }) : rule.site,
  );
  return <small>{t('From the rule for {sites}', { sites: names.join('; ') })}</small>;
}

function Revocable({ text, onRevoke }: { text: string; onRevoke(): void }): VNode {
  return (
    <div class="site-row">
      <small>{text}</small>
      <button type="button" class="quiet" onClick={onRevoke}>
        {t('Revoke')}
      </button>
    </div>
  );
}

interface Props {
  site: string;
  rules: SiteRule[];
  tools: ToolInfo[];
  grants: ChatGrant[];
}

export function SiteSheet({ site, rules, tools, grants }: Props): VNode {
  const { host, run } = useActions();
  const settings = useLive(getSettings);
  const [refused, setRefused] = useState(false);
  const blocking = blockingRules(rules, site);
  const blocked = blocking.length > 0;

  const save = (changed: SiteRule[]): Promise<unknown> =>
    Promise.all(changed.map((rule) => run({ type: 'set-rule', rule })));
  const revoke = ({ id }: ChatGrant): Promise<unknown> => run({ type: 'change-grants', rules: [], chat: [], removedRules: [], removedChat: [id] });

  async function setAccess(tool: string, access: Access): Promise<void> {
    const changed = rulesToSet(rules, site, tool, access);
    const permitted = access !== 'allow' || (await host.requestAccess(changed.slice(0, 1).flatMap(rulePatterns)));
    setRefused(!permitted);
    if (!permitted) return;
    // With a grant for the chat left in place, "Ask" would not ask.
    await Promise.all([
      save(changed),
      ...grants.filter((grant) => grant.kind === 'tool' && grant.tool === tool).map(revoke),
    ]);
  }

  function toolRow({ name, title }: ToolInfo): VNode {
    const { access, from } = accessOn(rules, site, name);
    return (
      <div key={name} class="site-row">
        <div>
          {title}
          <WiderRules rules={from} site={site} />
          {settings?.toolsOff.includes(name) && <small>{t('Switched off everywhere')}</small>}
        </div>
        <fieldset class="segments" aria-label={title}>
          {ACCESSES.map(([value, label]) => (
            <button key={value} type="button" aria-pressed={value === access} onClick={() => setAccess(name, value)}>
              {label}
            </button>
          ))}
        </fieldset>
      </div>
    );
  }

  const grantText = (grant: ChatGrant): string =>
    grant.kind === 'flow'
      ? t('In this chat it may receive what was read from {source}', { source: grant.source.label })
      : t('Allowed in this chat: {tool}', {
          tool:
            grant.kind === 'button'
              ? `“${grant.name}”`
              : (tools.find(({ name }) => name === grant.tool)?.title ?? grant.tool),
        });

  return (
    <>
      <h2>{siteLabel(site)}</h2>
      {blocked ? (
        <div>
          {t('Blocked: Sidehand does nothing here, and does not name this site to the model.')}
          <WiderRules rules={blocking} site={site} />
        </div>
      ) : (
        <>
          {tools.map(toolRow)}
          {grants.map((grant) => (
            <Revocable key={grant.id} text={grantText(grant)} onRevoke={() => revoke(grant)} />
          ))}
          {rulesFor(rules, site)
            .filter((rule) => rule.public)
            .map((rule) => (
              <Revocable
                key={rule.site}
                text={t('What is read on {site} counts as public', { site: siteLabel(rule.site) })}
                onRevoke={() => save([{ ...rule, public: false }])}
              />
            ))}
          {settings?.readPublicPages && (
            <small>{t('Public pages are fetched without asking, and without your cookies.')}</small>
          )}
        </>
      )}
      {refused && (
        <p role="alert" class="danger">
          {t('The browser did not give access, so nothing changed.')}
        </p>
      )}
      <div class="buttons">
        <button type="button" onClick={() => save(rulesToBlock(rules, site, !blocked))}>
          {blocked ? t('Unblock') : t('Block this site')}
        </button>
        <button type="button" class="quiet" onClick={() => host.openOptions('sites')}>
          {t('All sites')}
        </button>
      </div>
    </>
  );
}

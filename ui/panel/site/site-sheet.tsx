import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import {
  difference,
  ownRule,
  rulesTouching,
  withAccess,
  withBlock,
  withoutButton,
  withoutChatGrant,
  withoutPublicMark,
} from '@/permissions/changes';
import { rulePatterns, siteLabel } from '@/permissions/sites';
import type { Standing } from '@/permissions/verdict';
import type { ToolInfo } from '@/schema/commands';
import type { Held } from '@/schema/data/grant-commands';
import type { Access, ChatGrant, SiteRule } from '@/schema/policy';
import { heldGrants } from '@/storage/grant-queries';
import { reveal } from '@/ui/panel/derive/reveal';
import { accessOn, blockingRules, grantsOn } from '@/ui/panel/derive/site-access';
import { useActions } from '@/ui/use-actions';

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
        <span class="visually-hidden"> {text}</span>
      </button>
    </div>
  );
}

function grantText(grant: ChatGrant, tools: ToolInfo[]): string {
  if (grant.kind === 'flow')
    return t('In this chat it may receive what was read from {source}', { source: grant.source.label });
  if (grant.kind === 'button')
    return t('In this chat, may use the button “{name}” when it acts here', { name: reveal(grant.name) });
  return t('Allowed in this chat: {tool}', {
    tool: tools.find(({ name }) => name === grant.tool)?.title ?? grant.tool,
  });
}

export function SiteSheet({ site, tools, standing }: { site: string; tools: ToolInfo[]; standing: Standing }): VNode {
  const { host, run } = useActions();
  const [refused, setRefused] = useState(false);
  const blocking = blockingRules(standing.rules, site);
  const blocked = blocking.length > 0;
  const touching = rulesTouching(standing.rules, site);

  /** From what is stored, since a change reaches the grants of other chats too. */
  async function change(edit: (held: Held) => Held): Promise<void> {
    const held = await heldGrants();
    await run({ type: 'change-grants', ...difference(held, edit(held)) });
  }

  async function setAccess(tool: string, access: Access): Promise<void> {
    const edit = (held: Held): Held => withAccess(held, site, tool, access);
    const permitted = access !== 'allow' || (await host.requestAccess(rulePatterns(ownRule(edit(standing), site))));
    setRefused(!permitted);
    if (permitted) await change(edit);
  }

  function toolRow({ name, title }: ToolInfo): VNode {
    const { verdict, from, isForThisChat, stillAllowedOn, stillFetches } = accessOn(site, name, standing);
    const isOff = standing.toolsOff.includes(name);
    const askAgain = (): Promise<void> => setAccess(name, 'ask');
    return (
      <Fragment key={name}>
        <div class="site-row">
          <div>
            {title}
            {isForThisChat ? <small>{t('In this chat only')}</small> : <WiderRules rules={from} site={site} />}
            {isOff && <small>{t('Switched off everywhere')}</small>}
          </div>
          <fieldset class="segments" aria-label={title} disabled={isOff}>
            {ACCESSES.map(([value, label]) => (
              <button key={value} type="button" aria-pressed={value === verdict} onClick={() => setAccess(name, value)}>
                {label}
              </button>
            ))}
          </fieldset>
        </div>
        {stillAllowedOn.length > 0 && (
          <Revocable text={t('Allowed on {sites}', { sites: stillAllowedOn.join(', ') })} onRevoke={askAgain} />
        )}
        {stillFetches && (
          <Revocable
            text={t('Public pages are fetched without asking, and without your cookies.')}
            onRevoke={askAgain}
          />
        )}
      </Fragment>
    );
  }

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
          {[...new Set(touching.flatMap(({ buttons = [] }) => buttons))].map((name) => (
            <Revocable
              key={name}
              text={t('May use the button “{name}” when it acts here', { name: reveal(name) })}
              onRevoke={() => change((held) => withoutButton(held, site, name))}
            />
          ))}
          {grantsOn(standing.chat, site).map((grant) => (
            <Revocable
              key={grant.id}
              text={grantText(grant, tools)}
              onRevoke={() => change((held) => withoutChatGrant(held, grant))}
            />
          ))}
          {touching.some((rule) => rule.public) && (
            <Revocable
              text={t('What is read on {site} counts as public', { site: siteLabel(site) })}
              onRevoke={() => change((held) => withoutPublicMark(held, site))}
            />
          )}
        </>
      )}
      {refused && (
        <p role="alert" class="danger">
          {t('The browser did not give access, so nothing changed.')}
        </p>
      )}
      <div class="buttons">
        <button type="button" onClick={() => change((held) => withBlock(held, site, !blocked))}>
          {blocked ? t('Unblock') : t('Block this site')}
        </button>
        <button type="button" class="quiet" onClick={() => host.openOptions('sites')}>
          {t('All sites')}
        </button>
      </div>
    </>
  );
}

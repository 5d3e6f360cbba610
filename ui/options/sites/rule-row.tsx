import { ChevronRight, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { t } from '@/lib/words';
import { withAccess, withoutButton, withoutPublicMark, withoutRule, withRule } from '@/permissions/changes';
import { isBlocked, isMarkedPublic } from '@/permissions/rules';
import { rulePatterns, siteLabel, siteOf } from '@/permissions/sites';
import { type Standing, verdictOn } from '@/permissions/verdict';
import type { ToolInfo } from '@/schema/commands';
import { isConnection, toolOfGrant } from '@/schema/connections/connection';
import type { Access, SiteRule } from '@/schema/policy';
import { IconButton } from '@/ui/icon-button';
import { AccessNotice } from '@/ui/options/access';
import { SwitchRow } from '@/ui/options/fields';
import { Caption } from '@/ui/options/layout';
import { accessOn } from '@/ui/panel/derive/site-access';
import { buttonsText, buttonTitle, toolTitle } from './grant-words';
import { RevocableRow } from './revocable-row';
import type { EditableGrants } from './use-grants';

const CHOICES: [access: Access, label: string, outcome: string][] = [
  ['allow', t('Allow'), t('allowed')],
  ['ask', t('Ask'), t('asks')],
  ['deny', t('Never'), t('denied')],
];

/** Keeps `http://` and `www.`, so that two rules never look the same. */
export function ruleTitle({ site }: SiteRule): string {
  if (siteOf(site)) return site.replace(/^https:\/\//, '');
  return isConnection(site) ? siteLabel(site) : siteLabel(site).replace(/^./u, (first) => first.toUpperCase());
}

const blockedText = (rule: SiteRule): string => (rule.blocked ? t('Blocked') : t('Blocked by another rule'));

function summary(rule: SiteRule, names: string[], tools: ToolInfo[], standing: Standing): string {
  const subdomains = rule.subdomains && t('with subdomains');
  if (isBlocked(standing.rules, rule.site)) return [blockedText(rule), subdomains].filter(Boolean).join(' · ');
  const choices = names.flatMap((name) => {
    const verdict = verdictOn(rule.site, name, standing);
    const goesWithoutSaying = !rule.tools[name] && (verdict === 'ask' || standing.toolsOff.includes(name));
    return goesWithoutSaying ? [] : `${toolTitle(name, tools)}: ${CHOICES.find(([choice]) => choice === verdict)?.[2]}`;
  });
  const fetches = names.some((name) => accessOn(rule.site, name, standing).stillFetches);
  return [
    choices.join(' · ') || t('Asks first'),
    fetches && t('public pages are read unasked'),
    buttonsText(rule.buttons),
    subdomains,
    isMarkedPublic(standing.rules, rule.site) && t('public'),
  ]
    .filter(Boolean)
    .join(' · ');
}

interface Props {
  rule: SiteRule;
  grants: EditableGrants;
  tools: ToolInfo[];
  open: boolean;
  onToggle(): void;
}

export function RuleRow({ rule, grants: { held, standing, change }, tools, open, onToggle }: Props): VNode {
  const { site } = rule;
  const title = ruleTitle(rule);
  const isSite = siteOf(site) !== undefined;
  const ownTools = isSite ? tools.filter((tool) => tool.touchesSites).map(({ name }) => name) : Object.keys(rule.tools);
  const edit = (changes: Partial<SiteRule>): Promise<boolean> => change(withRule(held, { ...rule, ...changes }));
  const removed = rule.blocked
    ? t('Removed the block on {name}', { name: title })
    : t('Removed the rule for {name}', { name: title });

  return (
    <div>
      <div class="row item">
        <button type="button" class="opener" aria-expanded={open} onClick={onToggle}>
          <ChevronRight class="chevron" />
          <Caption title={title} detail={summary(rule, ownTools, tools, standing)} />
        </button>
        <IconButton
          icon={Trash2}
          label={t('Remove {name}', { name: title })}
          tip={t('Remove')}
          onClick={() => change(withoutRule(held, site), removed)}
        />
      </div>
      {open && (
        <div class="rule">
          {!rule.blocked &&
            ownTools.map((name) => (
              <AccessChoice
                key={name}
                title={toolTitle(name, tools)}
                site={site}
                tool={name}
                standing={standing}
                onChange={(access) => change(withAccess(held, site, name, access))}
              />
            ))}
          {rule.buttons?.map((name) => (
            <RevocableRow
              key={name}
              title={buttonTitle(name)}
              detail={t('Its effect is not known. While Sidehand may act here, it does not ask about this button.')}
              onRevoke={(said) => change(withoutButton(held, site, name), said)}
            />
          ))}
          {isSite && (
            <SwitchRow
              label={t('Include subdomains')}
              on={rule.subdomains}
              onChange={(subdomains) => edit({ subdomains })}
            />
          )}
          {isSite && !rule.blocked && (
            <SwitchRow
              label={t('Treat as public')}
              detail={t('What is read here, even while you are signed in, may go to other sites without asking.')}
              on={isMarkedPublic(held.rules, site)}
              onChange={(on) =>
                on
                  ? edit({ public: true })
                  : change(withRule(withoutPublicMark(held, site), { ...rule, public: false }))
              }
            />
          )}
          <SwitchRow
            label={t('Block')}
            detail={t('No tool may use it, and the model is not told of it.')}
            on={rule.blocked}
            onChange={(blocked) => edit({ blocked })}
          />
          <AccessNotice patterns={rulePatterns(rule)} to={title} />
        </div>
      )}
    </div>
  );
}

interface ChoiceProps {
  title: string;
  site: string;
  tool: string;
  standing: Standing;
  onChange(access: Access): void;
}

function AccessChoice({ title, site, tool, standing, onChange }: ChoiceProps): VNode {
  const name = useId();
  const { verdict, from, stillAllowedOn, stillFetches } = accessOn(site, tool, standing);
  const overruled = standing.toolsOff.includes(toolOfGrant(tool))
    ? t('Switched off everywhere')
    : isBlocked(standing.rules, site) && t('Another rule denies this, and a denial wins.');
  const notes = [
    from.some((rule) => rule.site !== site) && t('Set by another rule.'),
    stillAllowedOn.length > 0 && t('Allowed on {sites}', { sites: stillAllowedOn.join(', ') }),
    stillFetches && t('Public pages are fetched without asking, and without your cookies.'),
  ];
  return (
    <div class="row">
      <Caption title={title} detail={overruled || notes.filter(Boolean).join(' ')} />
      <div class="segments" role="radiogroup" aria-label={title}>
        {CHOICES.map(([access, label]) => (
          <label key={access}>
            <input
              type="radio"
              name={name}
              checked={access === verdict}
              disabled={Boolean(overruled)}
              // Not onChange: "Ask" may have something to take back even when it is the one that is checked.
              onClick={() => onChange(access)}
            />
            {label}
          </label>
        ))}
      </div>
    </div>
  );
}

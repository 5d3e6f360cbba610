import { ChevronRight, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { standingAccess } from '@/permissions/rules';
import { rulePatterns, siteLabel, siteOf } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import { isConnection } from '@/schema/connection';
import type { Access, SiteRule } from '@/schema/policy';
import { t } from '@/schema/words';
import { AccessNotice } from '@/ui/options/access';
import { useAhead, usePage } from '@/ui/options/context';
import { SwitchRow } from '@/ui/options/fields';
import { Caption } from '@/ui/options/layout';
import { toolTitle } from './chat-grants';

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

function summary(rule: SiteRule, tools: ToolInfo[]): string {
  const choices = Object.entries(rule.tools).map(([name, access]) => {
    return `${toolTitle(name, tools)}: ${CHOICES.find(([choice]) => choice === access)?.[2]}`;
  });
  const main = rule.blocked ? t('Blocked') : choices.join(' · ') || t('Asks first');
  return [main, rule.subdomains && t('with subdomains'), rule.public && !rule.blocked && t('public')]
    .filter(Boolean)
    .join(' · ');
}

interface Props {
  stored: SiteRule;
  rules: SiteRule[];
  tools: ToolInfo[];
  open: boolean;
  onToggle(): void;
}

export function RuleRow({ stored, rules, tools, open, onToggle }: Props): VNode {
  const { host, write } = usePage();
  const [rule, showWhile] = useAhead(stored);
  const title = ruleTitle(rule);
  const isSite = siteOf(rule.site) !== undefined;
  const ownTools = isSite ? tools.filter((tool) => tool.touchesSites).map(({ name }) => name) : Object.keys(rule.tools);
  const others = rules.filter(({ site }) => site !== rule.site);

  function change(changes: Partial<SiteRule>): void {
    const next = { ...rule, ...changes };
    const added = rulePatterns(next).filter((pattern) => !rulePatterns(rule).includes(pattern));
    if (added.length > 0) host.requestAccess(added);
    showWhile(next, write({ type: 'set-rule', rule: next }));
  }

  return (
    <div>
      <div class="row item">
        <button type="button" class="opener" aria-expanded={open} onClick={onToggle}>
          <ChevronRight class="chevron" />
          <Caption title={title} detail={summary(rule, tools)} />
        </button>
        <button
          type="button"
          class="icon"
          title={t('Remove')}
          onClick={() => write({ type: 'change-grants', rules: [], chat: [], removedRules: [rule.site], removedChat: [] })}
        >
          <Trash2 />
          <span class="visually-hidden">{t('Remove {name}', { name: title })}</span>
        </button>
      </div>
      {open && (
        <div class="rule">
          {!rule.blocked &&
            ownTools.map((name) => (
              <AccessChoice
                key={name}
                title={toolTitle(name, tools)}
                own={rule.tools[name]}
                inherited={standingAccess(others, rule.site, name)}
                onChange={(access) => change({ tools: { ...rule.tools, [name]: access } })}
              />
            ))}
          {isSite && (
            <SwitchRow
              label={t('Include subdomains')}
              on={rule.subdomains}
              onChange={(subdomains) => change({ subdomains })}
            />
          )}
          {isSite && !rule.blocked && (
            <SwitchRow
              label={t('Treat as public')}
              detail={t('What is read here, even while you are signed in, may go to other sites without asking.')}
              on={rule.public}
              onChange={(on) => change({ public: on })}
            />
          )}
          <SwitchRow
            label={t('Block')}
            detail={t('No tool may use it, and the model is not told of it.')}
            on={rule.blocked}
            onChange={(blocked) => change({ blocked })}
          />
          <AccessNotice patterns={rulePatterns(rule)} to={title} />
        </div>
      )}
    </div>
  );
}

interface ChoiceProps {
  title: string;
  own: Access | undefined;
  /** What the other rules say of this site. */
  inherited: Access | undefined;
  onChange(access: Access): void;
}

function AccessChoice({ title, own, inherited, onChange }: ChoiceProps): VNode {
  const name = useId();
  const overruled = inherited === 'deny' && t('Another rule denies this, and a denial wins.');
  return (
    <div class="row">
      <Caption title={title} detail={overruled || (!own && inherited && t('Set by another rule.'))} />
      <div class="segments" role="radiogroup" aria-label={title}>
        {CHOICES.map(([access, label]) => (
          <label key={access}>
            <input
              type="radio"
              name={name}
              checked={access === (own ?? inherited ?? 'ask')}
              onChange={() => onChange(access)}
            />
            {label}
          </label>
        ))}
      </div>
    </div>
  );
}

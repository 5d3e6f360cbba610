import type { VNode } from 'preact';
import { emptyRule } from '@/permissions/rules';
import { connectionSite, grantName } from '@/schema/connection';
import { type McpServer, type McpTool, switched } from '@/schema/mcp';
import type { SiteRule } from '@/schema/policy';
import { LANGUAGE, t } from '@/schema/words';
import { useAhead, usePage } from '@/ui/options/context';
import { SwitchRow } from '@/ui/options/fields';
import { Caption } from '@/ui/options/layout';
import { reveal } from '@/ui/panel/derive/reveal';

const SHOWN_AT_ONCE = 160;

/** All of it, since the model reads all of it, and with its invisible characters shown. */
function Description({ tool: { description, changedAt } }: { tool: McpTool }): VNode {
  const text = reveal(description ?? '');
  return (
    <>
      {changedAt && (
        <b>
          {t('The server changed this tool on {date}.', {
            date: new Date(changedAt).toLocaleDateString(LANGUAGE),
          })}{' '}
        </b>
      )}
      {text.length <= SHOWN_AT_ONCE ? (
        text
      ) : (
        <details>
          <summary>{text.slice(0, SHOWN_AT_ONCE).toWellFormed()}…</summary>…{text.slice(SHOWN_AT_ONCE).toWellFormed()}
        </details>
      )}
    </>
  );
}

export function ServerTools({ server, rules }: { server: McpServer; rules: SiteRule[] }): VNode {
  const { settings, update, write } = usePage();
  const site = connectionSite(server);
  const [stored, showWhile] = useAhead(rules.find((each) => each.site === site));
  const rule = stored ?? emptyRule(site);

  const turn = (names: string[], on: boolean): Promise<boolean> =>
    update({ toolsOff: switched(settings.toolsOff, server, names, on) });

  function allow(grant: string, always: boolean): void {
    const { [grant]: _, ...others } = rule.tools;
    const next = { ...rule, tools: always ? { ...others, [grant]: 'allow' as const } : others };
    showWhile(next, write({ type: 'set-rule', rule: next }));
  }

  const all = server.tools.map(({ offered }) => offered);
  return (
    <>
      {all.length > 1 && (
        <SwitchRow
          label={t('All tools of {name}', { name: server.name })}
          detail={t('A tool that is off is not offered to the model at all.')}
          on={all.some((name) => !settings.toolsOff.includes(name))}
          onChange={(on) => turn(all, on)}
        />
      )}
      {server.tools.map((tool) => {
        const on = !settings.toolsOff.includes(tool.offered);
        const grant = grantName(tool.offered, tool.definition);
        const name = reveal(tool.name);
        return (
          <SwitchRow
            key={tool.name}
            label={name}
            detail={<Description tool={tool} />}
            on={on}
            onChange={(next) => turn([tool.offered], next)}
          >
            <label class="rate">
              <input
                type="checkbox"
                checked={rule.tools[grant] === 'allow'}
                disabled={!on}
                onChange={(event) => allow(grant, event.currentTarget.checked)}
              />
              <span class="visually-hidden">{name}: </span>
              {t('Always allow')}
            </label>
          </SwitchRow>
        );
      })}
      {server.leftOut.map(({ name, why }) => (
        <div key={name} class="row">
          <Caption title={t('{name} is left out', { name: reveal(name) })} detail={why} />
        </div>
      ))}
    </>
  );
}

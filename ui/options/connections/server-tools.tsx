import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { withAccess } from '@/permissions/changes';
import { verdictOn } from '@/permissions/verdict';
import { connectionSite, grantName } from '@/schema/connections/connection';
import { type McpServer, type McpTool, switched } from '@/schema/connections/mcp';
import { SwitchRow } from '@/ui/options/fields';
import { Caption } from '@/ui/options/layout';
import type { EditableGrants } from '@/ui/options/sites/use-grants';
import { usePage } from '@/ui/options/use-page';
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

export function ServerTools({ server, grants }: { server: McpServer; grants: EditableGrants }): VNode {
  const { settings, update } = usePage();
  const { held, standing, change } = grants;
  const site = connectionSite(server);

  const turn = (names: string[], on: boolean): Promise<boolean> =>
    update({ toolsOff: switched(settings.toolsOff, server, names, on) });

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
                checked={verdictOn(site, grant, standing) === 'allow'}
                disabled={!on}
                onChange={(event) =>
                  change(withAccess(held, site, grant, event.currentTarget.checked ? 'allow' : 'ask'))
                }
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

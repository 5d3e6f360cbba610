import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { areGranted } from '@/permissions/host-access';
import { ALL_SITES } from '@/schema/extension';
import { SwitchRow } from '@/ui/options/fields';
import { Caption, Group, Notice } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';

export function AllSites(): VNode {
  const { host, settings, granted, update } = usePage();
  const given = areGranted(granted, ALL_SITES);
  const give = (): Promise<boolean> => host.requestAccess(ALL_SITES);

  function readPublicPages(on: boolean): void {
    if (on) give();
    update({ readPublicPages: on });
  }

  function takeBack(): void {
    host.removeAccess(ALL_SITES);
    // It cannot work without the permission.
    update({ readPublicPages: false });
  }

  return (
    <Group title={t('Fewer questions')}>
      <div class="card">
        <div>
          <SwitchRow
            label={t('Read public pages without asking')}
            detail={t(
              'Pages are fetched without your cookies. Sidehand still asks before it reads your tabs or carries your information somewhere new.',
            )}
            on={settings.readPublicPages}
            onChange={readPublicPages}
          />
          {settings.readPublicPages && !given && (
            <Notice tone="plain">{t('This needs the browser’s permission for all sites, below.')}</Notice>
          )}
        </div>
        <div class="row">
          <Caption
            title={t('The browser’s permission for all sites')}
            detail={
              given
                ? t(
                    'Given, so the browser adds no prompt of its own to Sidehand’s. By itself it grants the model nothing.',
                  )
                : t(
                    'Give it once, and the browser adds no prompt of its own to Sidehand’s. By itself it grants the model nothing.',
                  )
            }
          />
          <button type="button" onClick={given ? takeBack : give}>
            {given ? t('Take back') : t('Give permission')}
          </button>
        </div>
      </div>
    </Group>
  );
}

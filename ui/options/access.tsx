import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { areGranted } from '@/permissions/host-access';
import { Notice } from './layout';
import { usePage } from './use-page';

/** Shows only while the browser withholds one of `patterns`. */
export function AccessNotice({ patterns, to }: { patterns: string[]; to: string }): VNode | null {
  const { host, granted } = usePage();
  if (areGranted(granted, patterns)) return null;
  return (
    <Notice tone="plain" action={{ label: t('Grant access'), run: () => host.requestAccess(patterns) }}>
      {t('The browser has not given Sidehand access to {place}.', { place: to })}
    </Notice>
  );
}

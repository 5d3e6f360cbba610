import type { VNode } from 'preact';
import { t } from '@/schema/words';
import { usePage } from './context';
import { Notice } from './layout';

/** Whether a granted match pattern includes a wanted one. Ours never have a port or a path. */
function includes(granted: string, wanted: string): boolean {
  if (granted === '<all_urls>') return true;
  const [scheme, , host = ''] = granted.split('/');
  const [wantedScheme, , wantedHost] = wanted.split('/');
  if (scheme !== '*:' && scheme !== wantedScheme) return false;
  return host === wantedHost || (host.startsWith('*') && `.${wantedHost}`.endsWith(host.slice(1)));
}

export const hasAccess = (granted: string[], patterns: string[]): boolean =>
  patterns.every((wanted) => granted.some((pattern) => includes(pattern, wanted)));

/** Shows only while the browser withholds one of `patterns`. */
export function AccessNotice({ patterns, to }: { patterns: string[]; to: string }): VNode | null {
  const { host, granted } = usePage();
  if (hasAccess(granted, patterns)) return null;
  return (
    <Notice tone="plain" action={{ label: t('Grant access'), run: () => host.requestAccess(patterns) }}>
      {t('The browser has not given Sidehand access to {place}.', { place: to })}
    </Notice>
  );
}

import axe from 'axe-core';
import type { View } from './view';

/** Runs in the document. Only contrast depends on the colours, so the dark pass checks nothing else. */
async function check() {
  const { axe: inPage } = window as unknown as { axe: typeof axe };
  const found: string[] = [];
  const { style } = document.documentElement;
  for (const scheme of ['light', 'dark']) {
    style.colorScheme = scheme;
    const rules = scheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
    const { violations } = await inPage.run(document, { ...rules, resultTypes: ['violations'], preload: false });
    for (const { id, nodes } of violations)
      for (const { target, failureSummary } of nodes) found.push(`${scheme}: ${id} at ${target}: ${failureSummary}`);
  }
  style.colorScheme = '';
  return found;
}

/** What axe's default rules find in the panel or a tab as it stands, in light and in dark. */
export async function axeFindings(view: View): Promise<string[]> {
  if (!(await view.evaluate(() => 'axe' in window))) await view.evaluate(new Function(axe.source) as () => void);
  return view.evaluate(check);
}

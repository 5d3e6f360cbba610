import { spawnSync } from 'node:child_process';
import { errorText } from '@/lib/error-text';
import { type BrowserName, findBrowser, ROOT } from './browsers';

/** Runs a script's work with its arguments. A failure ends it with its message alone. */
export async function command(work: (args: string[]) => Promise<void>): Promise<void> {
  try {
    await work(process.argv.slice(2));
  } catch (error) {
    console.error(`\n${errorText(error)}`);
    process.exit(1);
  }
}

/** Finds or installs the browsers, and builds for them unless SIDEHAND_BUILD names a finished build. */
export async function prepare(browsers: BrowserName[]): Promise<void> {
  for (const browser of browsers) await findBrowser(browser);
  if (process.env.SIDEHAND_BUILD) return;
  for (const browser of browsers) runNode('node_modules/wxt/bin/wxt.mjs', 'build', '-b', browser);
}

export function runNode(...args: string[]): void {
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
  if (status !== 0) throw new Error(`Failed: node ${args.join(' ')}`);
}

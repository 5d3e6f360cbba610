import { type ChildProcess, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { buildFolder, SANDBOX_ARGS } from './browsers';
import { keepInstalled } from './chrome-install';

const folder = buildFolder('chrome');

/** Chrome reads the manifest and the worker only when it installs; every other file, each time it is used. */
function fingerprint(): string {
  const hash = createHash('sha256').update(folder);
  for (const file of ['manifest.json', 'background.js']) hash.update(readFileSync(join(folder, file)));
  return hash.digest('hex');
}

/** Google's Chrome ignores --load-extension, so a debugger installs the build, out of sight. Gives its id. */
async function install(executablePath: string, args: string[]): Promise<string> {
  const browser = await puppeteer.launch({
    executablePath,
    pipe: true,
    // Puppeteer's own arguments swap the keychain, which would sign this profile out of its sites.
    ignoreDefaultArgs: true,
    args: [...args, '--headless', '--remote-debugging-pipe', '--enable-unsafe-extension-debugging'],
  });
  try {
    const { id } = await browser.installExtension(folder);
    const settings = await browser.newPage();
    await settings.goto('chrome://extensions');
    await keepInstalled(settings, id);
    return id;
  } finally {
    await browser.close();
  }
}

/** Opens an ordinary window, with no debugger attached. */
export async function startChrome(program: string, profile: string): Promise<ChildProcess> {
  const args = [
    ...SANDBOX_ARGS,
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--no-default-browser-check',
    '--log-level=3',
  ];
  const record = join(profile, 'sidehand-build');
  const installed = existsSync(record) ? readFileSync(record, 'utf8') : undefined;
  if (installed !== fingerprint()) {
    const id = await install(program, args);
    writeFileSync(record, fingerprint());
    if (!installed) args.push(`chrome-extension://${id}/options.html`);
  }
  return spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
}

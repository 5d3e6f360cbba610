import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } from '@puppeteer/browsers';
import { errorText } from '@/lib/error-text';
import { FIREFOX_ID } from '@/schema/extension';

const BROWSERS = ['chrome', 'firefox'] as const;
export type BrowserName = (typeof BROWSERS)[number];

export const ROOT = resolve(import.meta.dirname, '..');
const cacheDir = join(ROOT, '.cache', 'browsers');

const KNOWN = {
  chrome: {
    download: Browser.CHROME,
    setting: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    linux: ['/opt/google/chrome/chrome', '/usr/lib/chromium/chromium', '/snap/bin/chromium'],
    mac: ['Google Chrome.app/Contents/MacOS/Google Chrome', 'Chromium.app/Contents/MacOS/Chromium'],
    windows: ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'],
    packages: { apt: 'chromium', dnf: 'chromium', brew: 'google-chrome', winget: 'Google.Chrome' },
  },
  firefox: {
    download: Browser.FIREFOX,
    setting: 'FIREFOX_PATH',
    commands: ['firefox', 'firefox-esr', 'firefox-developer-edition'],
    linux: ['/opt/firefox/firefox', '/usr/lib/firefox/firefox', '/snap/bin/firefox'],
    mac: ['Firefox.app/Contents/MacOS/firefox', 'Firefox Developer Edition.app/Contents/MacOS/firefox'],
    windows: ['Mozilla Firefox/firefox.exe', 'Firefox Developer Edition/firefox.exe'],
    packages: { apt: 'firefox-esr', dnf: 'firefox', brew: 'firefox', winget: 'Mozilla.Firefox' },
  },
};

export function parseBrowser(name: string): BrowserName {
  const wanted = name.trim().toLowerCase().replace('chromium', 'chrome');
  const browser = BROWSERS.find((known) => known === wanted);
  if (!browser) throw new Error(`"${name}" is not a browser that Sidehand runs in. Use chrome or firefox.`);
  return browser;
}

/** Both browsers, unless SIDEHAND_BROWSER names one. */
export function chosenBrowsers(): BrowserName[] {
  const only = process.env.SIDEHAND_BROWSER;
  return only ? [parseBrowser(only)] : [...BROWSERS];
}

export function onPath(command: string): string | undefined {
  const file = process.platform === 'win32' ? `${command}.exe` : command;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find(existsSync);
}

function usualPlaces(name: BrowserName): string[] {
  const { linux, mac, windows } = KNOWN[name];
  const within = (folders: (string | undefined)[], files: string[]): string[] =>
    files.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : [])));
  const { env, platform } = process;
  if (platform === 'darwin') return within(['/Applications', join(homedir(), 'Applications')], mac);
  if (platform === 'win32') return within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], windows);
  return linux;
}

function howToInstall(name: BrowserName): string {
  const { apt, dnf, brew, winget } = KNOWN[name].packages;
  if (process.platform === 'darwin') return `brew install --cask ${brew}`;
  if (process.platform === 'win32') return `winget install ${winget}`;
  return onPath('dnf') ? `sudo dnf install ${dnf}` : `sudo apt-get install ${apt}`;
}

async function download(name: BrowserName): Promise<string> {
  const { download: browser, setting } = KNOWN[name];
  console.log(`No ${name} was found. Downloading it to ${cacheDir}`);
  try {
    const platform = detectBrowserPlatform();
    if (!platform) throw new Error('there is no build for this system');
    const buildId = await resolveBuildId(browser, platform, 'stable');
    return (await install({ browser, buildId, cacheDir })).executablePath;
  } catch (error) {
    throw new Error(
      `Could not download ${name} (${errorText(error)}).\n` +
        `Install it with:  ${howToInstall(name)}\n` +
        `Or, if you have it already, set ${setting} to the program's full path.`,
    );
  }
}

/** The browser's program: from its setting, PATH, its usual places or an earlier download, else downloaded now. */
export async function findBrowser(name: BrowserName): Promise<string> {
  const { setting, commands, download: browser } = KNOWN[name];
  const set = process.env[setting];
  if (set) {
    const program = onPath(set) ?? set;
    if (!existsSync(program)) throw new Error(`${setting} is "${set}", which does not exist. Correct it or unset it.`);
    return program;
  }
  const present = commands.map(onPath).find(Boolean) ?? usualPlaces(name).find(existsSync);
  if (present) return present;
  const downloaded = (await getInstalledBrowsers({ cacheDir })).find((each) => each.browser === browser);
  return downloaded?.executablePath ?? download(name);
}

export function buildFolder(name: BrowserName): string {
  return resolve(ROOT, process.env.SIDEHAND_BUILD ?? '.output', `${name}-mv3`);
}

/** Chrome cannot start its sandbox as root. Everyone else keeps it. */
export const SANDBOX_ARGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Firefox files an extension's database under this id, and would otherwise draw a new one at each install. */
export const FIREFOX_UUID = '51de4a9d-7c1b-4e0a-9f35-2b8d6c0e1a47';

/** Firefox uninstalls a temporary add-on when it quits. With these preferences, the next install finds its data. */
export const FIREFOX_KEEPS_DATA = {
  'extensions.webextensions.uuids': JSON.stringify({ [FIREFOX_ID]: FIREFOX_UUID }),
  'extensions.webextensions.keepStorageOnUninstall': true,
  'extensions.webextensions.keepUuidOnUninstall': true,
};

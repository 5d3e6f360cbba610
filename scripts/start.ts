import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser, parseBrowser, ROOT } from './browsers';
import { command, prepare } from './command';
import { startChrome } from './start-chrome';
import { startFirefox } from './start-firefox';

await command(async ([wanted = process.env.SIDEHAND_BROWSER || 'chrome']) => {
  const name = parseBrowser(wanted);
  await prepare([name]);
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
    throw new Error('Sidehand is built, but there is no display to open a browser on. Run npm start on a desktop.');
  }

  const profile = join(ROOT, '.profiles', name);
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  const start = name === 'chrome' ? startChrome : startFirefox;
  const browser = await start(await findBrowser(name), profile).catch((error: Error) => {
    throw new Error(`${error.message}\nIf a window from an earlier npm start is open, close it and try again.`);
  });
  browser.on('exit', (code) => process.exit(code ?? 0));
  const where = name === 'chrome' ? 'under the puzzle piece in the toolbar' : 'in the toolbar';
  console.log(`\nSidehand is loaded: its button is ${where}. Your key and chats are kept in ${profile}`);
});

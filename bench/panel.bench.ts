// How much script the panel loads, how soon it opens on a long chat, and what a long answer costs to stream.
import { chosenBrowsers } from '@/scripts/browsers';
import { App } from '@/tests/support/browser-app';
import { scriptsLoaded } from '@/tests/support/scripts-loaded';
import { measureOpening } from './panel/opening';
import { measureStreaming } from './panel/streaming';

async function measureFirstLoad(app: App) {
  const panel = await app.openPanel();
  await panel.waitUntil('the welcome', () => panel.text('.welcome'));
  const { files, bytes } = await scriptsLoaded(panel);
  console.log(`  first load: ${Math.round(bytes / 1000)} kB of script in ${files.length} files (target 300 kB)`);
}

for (const name of chosenBrowsers()) {
  const app = await new App(name).start();
  try {
    await app.setUpModel();
    await app.keepAsBaseline();
    console.log(name);
    await measureFirstLoad(app);
    await measureOpening(app);
    await measureStreaming(app);
  } finally {
    await app.stop();
  }
}

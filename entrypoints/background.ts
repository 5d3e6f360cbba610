import { defineBackground } from 'wxt/utils/define-background';
import { z } from 'zod';
import { handleCommand } from '@/background/commands';
import { startRewrite } from '@/background/rewrite';
import { startRunners } from '@/background/runners';
import { tidyTables } from '@/background/table-ports';
import { serveOpenedPages } from '@/platform/acting/late-hops';
import { stayAwakeFor, wakeOnAlarmAndStartup } from '@/platform/lifetime';
import { onCommand } from '@/platform/messaging';
import { hideOwnOrigin } from '@/platform/model-access';
import { offerContextMenu } from '@/platform/panel/context-menu';
import { openOptionsOnInstall, openPanelOnClick } from '@/platform/panel/toolbar';
import { savedModels } from '@/storage/queries';
import { finishSweep } from '@/storage/sweep';

export default defineBackground(() => {
  // The content security policy forbids the code that zod would generate.
  z.config({ jitless: true });
  // Listeners wake the background only if they are added before anything is awaited.
  wakeOnAlarmAndStartup();
  openPanelOnClick();
  openOptionsOnInstall(async () => (await savedModels()).length > 0);
  const { runnerOf, ready } = startRunners(Promise.all([hideOwnOrigin(), serveOpenedPages()]));
  offerContextMenu((rewriting) => stayAwakeFor(ready().then(() => startRewrite(rewriting, runnerOf))));
  onCommand((message) => stayAwakeFor(ready().then(() => handleCommand(message, runnerOf))));
  ready()
    .then(() => stayAwakeFor(finishSweep()))
    .catch(console.error);
  ready().then(tidyTables).catch(console.error);
});

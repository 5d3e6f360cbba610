import { presetOf } from '@/providers/presets';
import { chosenBrowsers } from '@/scripts/browsers';
import { App, MODEL_HOST } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { ANSWER, BUDGET, dialogServer, FORMATS, QUESTION } from './tokens/dialog';

// Both browsers send the same bodies.
const app = await new App(chosenBrowsers()[0]).start();
try {
  const rows = {};
  for (const { format, provider } of FORMATS) {
    await app.reset();
    const server = dialogServer();
    app.network.mount({ [MODEL_HOST]: server.handler, 'www.example.com': html('<title>A page</title>') });
    await app.setUpModel({ provider: presetOf(provider).name, ...(provider === 'ollama' && { key: '' }) });
    await app.openTab('https://www.example.com/');
    const panel = await app.openPanel();
    await panel.ask(QUESTION);
    await panel.waitForText(ANSWER);
    const { tools, first, dialog } = server.tokens();
    rows[format] = { tools, 'first request': first, 'two-city dialog': dialog };
  }
  console.table(rows);
  console.log(
    `o200k tokens in whole JSON bodies. Targets: ${BUDGET.first} and ${BUDGET.dialog}. The model is scripted.`,
  );
} finally {
  await app.stop();
}

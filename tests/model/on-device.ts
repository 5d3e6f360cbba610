import { readFile } from 'node:fs/promises';
import type { App } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import { imitatedHub } from '@/tests/support/services/hub';
import { GRANITE, weightsOf } from './weights';

export const MINUTE = 60_000;
export const PAGE = 'https://museum.test/visit';

const VISIT = `<title>Clock museum</title><main><h1>Clock museum</h1>
<p>The museum shows tower clocks and pocket watches from four centuries.</p>
<p>A ticket costs 23 euros. Dogs must stay outside.</p></main>`;

export const mountPage = (app: App) => app.network.mount({ [new URL(PAGE).host]: html(VISIT) });

/** A newcomer's two clicks on the page that opens after the install. The hub is imitated. */
export async function setUpOnDevice(app: App) {
  app.network.mount(imitatedHub(GRANITE, await readFile(await weightsOf())));
  const options = await app.openOptions();
  await options.click('On this device');
  await options.click('Download 378 MB');
  await options.waitForText(`${GRANITE.name} is ready.`, 3 * MINUTE);
  await options.close();
}

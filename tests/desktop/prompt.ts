import type { Browser as Extension } from 'wxt/browser';
import type { App } from '@/tests/support/browser-app';
import { browserWindow } from '@/tests/support/browser-firefox';
import type { Screen } from '@/tests/support/screen';
import { until } from '@/tests/support/view';

declare const chrome: typeof Extension;

type Choice = 'Allow' | 'Deny';
type Point = [x: number, y: number];

/** No debugger sees Chrome's dialog. It is centred and of fixed width, but the height of its buttons follows its text. */
async function chromeButton(app: App, choice: Choice): Promise<Point[]> {
  const { left, top, width } = await app.inExtension(async () => {
    const { left = 0, top = 0, width = 0 } = await chrome.windows.getCurrent();
    return { left, top, width };
  });
  const x = Math.round(left + width / 2) + (choice === 'Allow' ? 170 : 90);
  return [240, 265, 290, 315, 340, 365].map((y) => [x, top + y]);
}

async function firefoxButton(app: App, choice: Choice): Promise<Point[]> {
  const inWindow = await browserWindow(app.browser);
  return inWindow(`
    if (PopupNotifications.panel.state !== 'open') return [];
    const button = PopupNotifications.panel.firstChild.${choice === 'Allow' ? 'button' : 'secondaryButton'};
    return [[button.screenX + 10, button.screenY + 10]]`);
}

/** Answers the browser's own prompt with the screen's pointer. Browsers ignore clicks on a prompt that is very new. */
export async function answerPrompt(app: App, screen: Screen, choice: Choice, isAnswered: () => Promise<boolean>) {
  const placesOf = app.name === 'chrome' ? chromeButton : firefoxButton;
  await until(`the browser's prompt to take "${choice}"`, async () => {
    for (const point of await placesOf(app, choice)) await screen.xdotool('mousemove', ...point, 'click', 1);
    return isAnswered();
  });
}

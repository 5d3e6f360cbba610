import type { View } from './view';

/** Clicks, and returns the file that the page then hands to the browser, which is kept from saving it. */
export async function downloadBy(view: View, button: string) {
  await view.evaluate(() => {
    const offered = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
        resolve({ name: this.download, bytes: [...bytes] });
      };
    });
    Object.assign(window, { offered });
  });
  await view.click(button);
  const { name, bytes } = await view.evaluate(() => Reflect.get(window, 'offered'));
  return { name, content: Buffer.from(bytes) };
}

import type { View } from './view';

/** The scripts that a page has fetched so far. The bundler announces each chunk that `import()` needs with a link. */
export const scriptsLoaded = (page: View) =>
  page.evaluate(async () => {
    const addresses = [
      ...[...document.scripts].map(({ src }) => src),
      ...[...document.querySelectorAll('link')].map(({ href }) => href),
      ...performance.getEntriesByType('resource').map(({ name }) => name),
    ];
    const files = [...new Set(addresses)].filter((address) => address.endsWith('.js'));
    const sizes = await Promise.all(files.map(async (file) => (await (await fetch(file)).blob()).size));
    return { files, bytes: sizes.reduce((sum, size) => sum + size, 0) };
  });

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'wxt';
import { catalogues } from './scripts/build/catalogues';
import { licences, noteBundled } from './scripts/build/licences';
import { manifestFor } from './scripts/build/manifest';
import { trimPriceTable } from './scripts/build/price-table';
import { SOURCE_FOLDERS } from './scripts/build/source-folders';
import { fitWllama, wllamaWorkers } from './scripts/build/wllama';

const bundled = new Set<string>();

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  vite: () => ({
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
    plugins: [noteBundled(bundled), trimPriceTable(), fitWllama()],
    worker: { plugins: () => [noteBundled(bundled)] },
  }),
  manifest: ({ browser }) => manifestFor(browser),
  zip: {
    // Named one by one, so that no profile, cache or stray file can reach a reviewer.
    includeSources: [
      `${SOURCE_FOLDERS}/**`,
      '{bench,docs,locales,public,scripts,tests}/**',
      '{CHANGELOG.md,LICENSE,PRIVACY.md,README.md}',
      '{biome.json,knip.json,package.json,package-lock.json,tsconfig.json,vitest.config.ts,wxt.config.ts}',
      '.gitignore',
      '.ci/run',
    ],
  },
  hooks: {
    'build:publicAssets'({ config: { root } }, files) {
      const privacy = { relativeDest: 'privacy.txt', contents: `\ufeff${readFileSync(join(root, 'PRIVACY.md'))}` };
      files.push(...catalogues(root), ...wllamaWorkers(), licences(root, bundled), privacy);
    },
    // WXT would leave the tests out, and the README's `npm test` needs them.
    'zip:start'({ config }) {
      config.zip.excludeSources = [];
    },
    // Chrome's store refuses a package with a key. The folder gets it back, to keep its id when loaded unpacked.
    'zip:extension:start'({ config, hooks }) {
      const file = join(config.outDir, 'manifest.json');
      const unpacked = readFileSync(file, 'utf8');
      writeFileSync(file, JSON.stringify({ ...JSON.parse(unpacked), key: undefined }));
      hooks.hookOnce('zip:extension:done', () => writeFileSync(file, unpacked));
    },
  },
});

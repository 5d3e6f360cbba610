import { defineConfig } from 'vitest/config';

const inBrowsers = { testTimeout: 60_000, hookTimeout: 90_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          testTimeout: 30_000,
          setupFiles: ['fake-indexeddb/auto'],
          include: ['tests/**/*.test.{ts,tsx}'],
          exclude: ['tests/browser/**', 'tests/model/**'],
        },
      },
      { extends: true, test: { name: 'browser', include: ['tests/browser/**/*.test.ts'], ...inBrowsers } },
      { extends: true, test: { name: 'model', include: ['tests/model/**/*.test.ts'], ...inBrowsers } },
    ],
  },
});

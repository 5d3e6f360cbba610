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
          // Loading the SDKs afresh for each file would take longer than the tests.
          isolate: false,
          testTimeout: 30_000,
          setupFiles: ['tests/support/empty-database.ts'],
          include: ['tests/**/*.test.{ts,tsx}'],
          exclude: ['tests/browser/**', 'tests/model/**'],
        },
      },
      { extends: true, test: { name: 'browser', include: ['tests/browser/**/*.test.ts'], ...inBrowsers } },
      { extends: true, test: { name: 'model', include: ['tests/model/**/*.test.ts'], ...inBrowsers } },
    ],
  },
});

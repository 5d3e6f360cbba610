import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The test of a slow model waits for two minutes, which costs nothing while the others run. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const waits = ({ moduleId }: TestSpecification): number => Number(moduleId.includes('slow-model'));
    return (await super.sort(files)).sort((a, b) => waits(b) - waits(a));
  }
}

const inBrowsers = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // One more than the cores, because the tests spend part of their time waiting for timers.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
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
          exclude: ['tests/browser/**', 'tests/model/**', 'tests/desktop/**'],
        },
      },
      { extends: true, test: { name: 'browser', include: ['tests/browser/**/*.test.ts'], ...inBrowsers } },
      { extends: true, test: { name: 'model', include: ['tests/model/**/*.test.ts'], ...inBrowsers } },
      { extends: true, test: { name: 'desktop', include: ['tests/desktop/**/*.test.ts'], ...inBrowsers } },
    ],
  },
});

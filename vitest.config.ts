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

// With `extends`, a project would take `maxWorkers` from this file even if the command line gave another number.
const resolve = { alias: { '@': import.meta.dirname } };

const inBrowsers = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  test: {
    // One more than the cores, because the tests spend part of their time waiting for timers.
    maxWorkers: availableParallelism() + 1,
    // A worker closes its browsers as it ends.
    teardownTimeout: 60_000,
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        resolve,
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
      // The files of one worker share its browsers.
      {
        resolve,
        test: { name: 'browser', isolate: false, include: ['tests/browser/**/*.test.ts'], ...inBrowsers },
      },
      {
        resolve,
        test: { name: 'model', fileParallelism: false, include: ['tests/model/**/*.test.ts'], ...inBrowsers },
      },
      { resolve, test: { name: 'desktop', include: ['tests/desktop/**/*.test.ts'], ...inBrowsers } },
    ],
  },
});

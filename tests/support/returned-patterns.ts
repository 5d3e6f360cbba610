import { onTestFinished, vi } from 'vitest';
import * as hostPermissions from '@/platform/host-permissions';

/** Collects the host permissions that this test gives back. A spy, since test files share their modules. */
export function returnedPatterns(): string[] {
  const returned: string[] = [];
  const spy = vi.spyOn(hostPermissions, 'returnPatterns').mockImplementation(async (patterns) => {
    returned.push(...patterns);
  });
  onTestFinished(() => spy.mockRestore());
  return returned;
}

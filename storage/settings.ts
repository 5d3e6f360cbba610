import type { Settings } from '@/schema/settings';
import { db } from './database';

export async function updateSettings(changes: Partial<Settings>): Promise<void> {
  const names = Object.keys(changes) as (keyof Settings)[];
  await db.settings.bulkPut(
    names.filter((name) => changes[name] !== undefined).map((name) => ({ name, value: changes[name] })),
  );
}

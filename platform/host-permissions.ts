import { browser } from 'wxt/browser';
import { BUILT_IN_HOSTS } from '@/schema/extension';

export const grantedPatterns = async (): Promise<string[]> => (await browser.permissions.getAll()).origins ?? [];

export const hasAccess = (origins: string[]): Promise<boolean> => browser.permissions.contains({ origins });

/** Gives back those of these that were granted one by one. The permission for all sites is the user's to take back. */
export async function returnPatterns(patterns: string[]): Promise<void> {
  const origins = (await grantedPatterns()).filter(
    (pattern) => patterns.includes(pattern) && !BUILT_IN_HOSTS.includes(pattern),
  );
  if (origins.length > 0) await browser.permissions.remove({ origins });
}

/** With the permission for all sites Chrome also removes every narrower one, the model's too, so those are asked back. */
export async function returnOnly(patterns: string[]): Promise<void> {
  const others = (await grantedPatterns()).filter((pattern) => !patterns.includes(pattern));
  await returnPatterns(patterns);
  const left = await grantedPatterns();
  const origins = others.filter((pattern) => !left.includes(pattern));
  if (origins.length > 0) await browser.permissions.request({ origins });
}

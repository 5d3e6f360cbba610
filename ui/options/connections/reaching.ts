// What servers and agents share when they are added.
import { t } from '@/lib/words';
import { hostPattern, siteOf, typedAddress } from '@/permissions/sites';
import type { Host } from '@/schema/host';
import { InputProblem } from '@/ui/options/use-form';

/** `advice` says what to type instead of something that is no address. */
export function typedUrl(text: string, advice: string): URL {
  const address = typedAddress(text);
  if (!siteOf(address) || /\s/.test(text)) throw new InputProblem(advice);
  const url = new URL(address);
  if (url.username || url.password)
    throw new InputProblem(t('Leave the user name and password out of the address, and give a token below.'));
  return url;
}

/** Call it first in a click. */
export async function demandAccess(host: Host, address: string): Promise<void> {
  if (await host.requestAccess([hostPattern(address)])) return;
  const values = { host: new URL(address).host };
  throw new Error(t('The browser did not give access to {host}. Try again, and accept its prompt.', values));
}

import { withoutFragment } from '@/lib/fragment';
import { post } from '@/page/files/post';
import type { FromHeldPage, ToHeldPage } from '@/schema/acting/hold';

interface Hop {
  address: string;
  make(): void;
}

function load(address: string): void {
  const onlyScrolls = address.includes('#') && withoutFragment(address) === withoutFragment(location.href);
  location.replace(address);
  if (onlyScrolls) location.reload();
}

function hopOf({ destination: { url: address }, formData, navigationType, sourceElement }: NavigateEvent): Hop {
  const form = sourceElement?.closest('form') ?? document.createElement('form');
  // The page's own form may be gone by the time that the hop is allowed.
  if (formData) return { address, make: () => post(address, formData, form.enctype) };
  return { address, make: () => (navigationType === 'reload' ? location.reload() : location.replace(address)) };
}

function isRedirectsBody(): boolean {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return [301, 302, 303, 307, 308].includes(entry?.responseStatus ?? 0);
}

/**
 * Cancels each navigation that the page starts by itself (a script, a form, a refresh), until the user touches it.
 * A script cannot be registered for one tab, so it holds until it hears that this is another, and then makes the hop.
 */
export function holdPage(tell: (message: FromHeldPage) => Promise<unknown>): (message: ToHeldPage) => unknown {
  let isFree = false;
  let allowed: string | undefined;
  let first: Hop | undefined;
  let keptFrom: string | undefined;

  const isHeld = tell({ hold: 'ask' }).then((answer) => {
    if (answer === false) isFree = true;
    return !isFree;
  });

  // Activation also tells of a click in a frame, but may be inherited from the page before.
  const inherited = navigator.userActivation.hasBeenActive;
  const isTouched = (): boolean => !inherited && navigator.userActivation.hasBeenActive;
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, (event) => (isFree ||= event.isTrusted), true);

  navigation.addEventListener('navigate', (event) => {
    const { sameDocument, url } = event.destination;
    const isUsers = event.userInitiated || event.navigationType === 'traverse' || isTouched();
    if (isFree || isUsers || sameDocument || !/^https?:/.test(url)) return;
    if (withoutFragment(url) === allowed) {
      allowed = undefined;
      return;
    }
    event.preventDefault();
    // A page that has set out once would be gone by now.
    if (first || isRedirectsBody()) return;
    const hop = hopOf(event);
    first = hop;
    keptFrom = url;
    void isHeld.then((held) => (held ? tell({ hold: 'hop', address: url }) : hop.make()));
  });

  return (message) => {
    switch (message.hold) {
      case 'go':
        allowed = withoutFragment(message.address);
        keptFrom = undefined;
        if (first?.address === message.address) first.make();
        else load(message.address);
        return true;
      case 'wanted':
        return keptFrom;
      case 'refresh':
        return document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute('content');
      case 'kept-from':
        keptFrom = message.address;
        return undefined;
      case 'release':
        isFree = true;
        return undefined;
    }
  };
}

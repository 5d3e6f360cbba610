// Runs among the page's own scripts for the length of one action, and hears of the files that they hand to the browser.
// It has no rights and no secrets, and nothing that it says is trusted.
import { isShownType } from '@/lib/file-types';
import type { PageNews } from '@/schema/files/files';
import { PAGE_FILES, type ToPageFiles } from '@/schema/files/page-script';
import { takeExportForms } from './export-form';
import { serveUploads } from './page-side';
import { wrap } from './wrap';

interface Heard {
  name: string;
  address: string;
  blob?: Blob;
}

/** For when the background dies, and so never says that the action is over. */
const LONGEST_ACTION_MS = 60_000;

function asDataUrl(blob: Blob): Promise<unknown> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => reader.addEventListener('loadend', () => resolve(reader.result)));
}

export function listenForFiles(): void {
  const key = Symbol.for(PAGE_FILES);
  Reflect.get(window, key)?.({ ask: 'end' });
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, AbortSignal.timeout(LONGEST_ACTION_MS)]);
  // What the user does is theirs.
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, ({ isTrusted }) => isTrusted && over.abort(), { capture: true, signal });

  // An address may be revoked before anything could fetch it.
  const blobs = new Map<string, Blob>();
  wrap(URL, 'createObjectURL', signal, (make, _self, [source]) => {
    const address = String(make());
    if (source instanceof Blob) blobs.set(address, source);
    return address;
  });

  const heard: Heard[] = [];
  const named = new Set<string>();
  let fetching = 0;
  /** With no `name` the page only goes there, and the browser saves what it cannot show. */
  async function hear(address: string, name: string | null): Promise<void> {
    const isLocal = /^(?:blob|data):/.test(address);
    // Firefox tells of a link's download twice, the second time without its name.
    if (name === null && (!isLocal || named.has(address))) return;
    if (name !== null) named.add(address);
    fetching++;
    const fetched = (): Promise<Blob | undefined> =>
      fetch(address).then(
        (reply) => reply.blob(),
        () => undefined,
      );
    const blob = blobs.get(address) ?? (address.startsWith('blob:') ? await fetched() : undefined);
    fetching--;
    const type = blob?.type ?? /^data:([^,]*)/.exec(address)?.[1] ?? '';
    if (name !== null || !isShownType(type)) heard.push({ name: name ?? '', address, blob });
  }
  // The browser tells of a link's download even if the link is not in the document.
  navigation.addEventListener('navigate', (event) => void hear(event.destination.url, event.downloadRequest), {
    signal,
  });
  wrap(window, 'open', signal, (open, _self, [address]) => {
    const opened = open();
    if (opened) void hear(String(address), null);
    return opened;
  });

  const forms = takeExportForms(signal, (name, blob) => {
    const address = URL.createObjectURL(blob);
    Object.assign(document.createElement('a'), { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), LONGEST_ACTION_MS);
  });
  serveUploads(signal);

  function end(): void {
    over.abort();
    Reflect.deleteProperty(window, key);
  }
  function news(): PageNews {
    const form = forms.latest();
    const busy = fetching > 0 || form?.state === 'sent';
    if (!busy && !form && heard.length === 0) end();
    const offers = heard.map(({ blob, ...offer }) => ({ ...offer, type: blob?.type, size: blob?.size }));
    return { offers, form, busy };
  }
  function answer(request: ToPageFiles): unknown {
    if (request.ask === 'news') return news();
    if (request.ask === 'follow') return forms.follow(request.address, request.keepsFields);
    if (request.ask === 'end') return end();
    const blob = heard[request.offer]?.blob;
    return blob && asDataUrl(blob.slice(request.from, request.to));
  }
  Object.defineProperty(window, key, { value: answer, configurable: true });
}

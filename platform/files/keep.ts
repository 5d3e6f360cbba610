// Keeps a copy of what the browser has downloaded, and words that for the model.
import { essenceOf, nameOfReply, sizeInWords } from '@/lib/file-types';
import { clip } from '@/lib/text';
import { privateSite } from '@/permissions/seen';
import { hostPattern, siteLabel, siteOf } from '@/permissions/sites';
import { readCapped } from '@/platform/capped-body';
import { mayRead } from '@/platform/frames';
import { hasAccess } from '@/platform/host-permissions';
import { watchRedirect } from '@/platform/reading/redirect-target';
import type { Exchange } from '@/schema/journal/envelope';
import { ATTACHMENT_SCHEME, shortId } from '@/schema/names';
import type { Permit } from '@/schema/ports';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { ToolError } from '@/schema/tool-error';
import type { FileShelf } from './shelf';

interface Copy {
  blob: Blob;
  /** If these turned out to be other than was first seen. */
  name?: string;
  site?: string;
}

export interface Seen {
  name: string;
  site: string;
  size?: number;
  /** Gives the reason if there can be none. */
  copy(): Promise<Copy | string>;
}

export interface Keeper {
  permit: Permit;
  shelf: FileShelf;
}

const READING_TOOL = 'read_page';
const LONGEST_NAME = 150;
const LONGEST_FETCH_MS = 45_000;
const MOST_HOPS = 10;
const TOO_LARGE = `it is over the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MB`;
export const NOT_GIVEN = 'the page did not hand over its content';

async function mayKeep(site: string, { permit, shelf }: Keeper): Promise<boolean> {
  if ((await shelf.isDenied(site, READING_TOOL)) || (await permit.isDenied(site))) return false;
  return (await mayRead(permit, site)) || permit.mayAlsoRead(site, READING_TOOL);
}

export async function unreadSite(site: string, { permit, shelf }: Keeper): Promise<string> {
  const isBlocked = (await shelf.isDenied(site, READING_TOOL)) || (await permit.isDenied(site));
  return isBlocked ? 'a site that the user does not let you read' : `${siteLabel(site)}, which this chat may not read`;
}

/**
 * Asks for a file once more, with the user's cookies: a browser lets no extension read what it has saved.
 * `type` is that of the first reply, so that a sign-in page is not taken for the file.
 */
export async function fetchAgain(first: string, type: string | undefined, keeper: Keeper): Promise<Copy | string> {
  const { permit } = keeper;
  const signal = AbortSignal.any([permit.signal, AbortSignal.timeout(LONGEST_FETCH_MS)]);
  let address: string | undefined = first;
  for (let hops = 0; address && hops <= MOST_HOPS; hops++) {
    const site = siteOf(address);
    if (!site) break;
    if (!(await mayKeep(site, keeper)) || !(await hasAccess([hostPattern(site)])))
      return `it comes from ${await unreadSite(site, keeper)}`;
    const exchange: Exchange = { method: 'GET', url: address };
    permit.onExchange(exchange);
    const redirect = await watchRedirect(address, signal);
    const reply = await fetch(address, { credentials: 'include', redirect: 'manual', cache: 'no-store', signal });
    exchange.status = reply.status;
    if (reply.type === 'opaqueredirect') {
      const target = await redirect.target;
      address = target && URL.parse(target, address)?.href.replace(/#.*/s, '');
      continue;
    }
    const [now, disposition] = ['content-type', 'content-disposition'].map((name) => reply.headers.get(name) ?? '');
    const isSame = type === undefined ? essenceOf(now ?? '') !== 'text/html' : essenceOf(now ?? '') === essenceOf(type);
    if (!reply.ok || !isSame) {
      await reply.body?.cancel();
      break;
    }
    const blob = new Blob([await readCapped(reply, MAX_DOCUMENT_BYTES)], { type: now });
    return { blob, site, name: type === undefined ? nameOfReply(disposition ?? '', '') : undefined };
  }
  return 'the site did not give it a second time';
}

function usesOf(name: string, { type }: Blob): string {
  const [read, save] = ['read_page reads it (url)', 'save_records makes it a table (file)'];
  const kind = `${name} ${essenceOf(type)}`;
  if (/\.xlsx |spreadsheetml/i.test(kind)) return save;
  if (/\.(?:[ct]sv|json|jsonl|ndjson) |csv$|json$/i.test(kind)) return `${read}; ${save}`;
  return /\.(?:pdf|txt|md|log|html?|xml) |pdf$| text\//i.test(kind) ? read : 'It can be uploaded';
}

/** A site chose it, and the user will see it on a card. */
const tidyName = (name: string): string =>
  clip(
    name
      .replace(/[\p{Cc}\p{Cf}]/gu, '')
      .replace(/[/\\]/g, '_')
      .trim(),
    LONGEST_NAME,
  ) || 'download';

export const ATTACH_IT = 'To use it, ask the user to attach it from their downloads.';

export async function keepDownload(seen: Seen, keeper: Keeper): Promise<string> {
  const { permit, shelf } = keeper;
  if (!(await mayKeep(seen.site, keeper)))
    return `The browser downloaded a file from ${await unreadSite(seen.site, keeper)}. ${ATTACH_IT}`;
  permit.onSource(privateSite(seen.site));
  const failure = (error: unknown): string =>
    error instanceof ToolError && error.failure.code === 'too_large' ? TOO_LARGE : 'its content did not arrive';
  const copy = (seen.size ?? 0) > MAX_DOCUMENT_BYTES ? TOO_LARGE : await seen.copy().catch(failure);
  const name = tidyName((typeof copy !== 'string' && copy.name) || seen.name);
  const told = `The browser downloaded ${JSON.stringify(name)}`;
  if (typeof copy === 'string') return `${told}, but you have no copy: ${copy}. Do not repeat the action. ${ATTACH_IT}`;

  const { blob, site = seen.site } = copy;
  const id = shortId();
  // After Stop the chat may be deleted, and must leave nothing behind.
  permit.signal.throwIfAborted();
  try {
    await shelf.storeFile({ id, chatId: permit.chatId, name, blob });
  } catch {
    return `${told}, but there was no room for a copy. Tell the user.`;
  }
  permit.onSource(privateSite(site));
  permit.onDownload({ id, name, site });
  return `${told} (${sizeInWords(blob.size, 'en')}), kept as ${ATTACHMENT_SCHEME}${id}. ${usesOf(name, blob)}.`;
}

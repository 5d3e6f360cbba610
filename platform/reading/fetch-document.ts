import { t } from '@/lib/words';
import { readCapped } from '@/platform/capped-body';
import { ANONYMOUS } from '@/platform/guarded-http';
import type { Exchange } from '@/schema/journal/envelope';
import type { Permit } from '@/schema/ports';
import type { PageDocument } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import { MAX_DOCUMENT_BYTES } from '@/schema/sizes';
import { Redirected, ToolError } from '@/schema/tool-error';
import { parseDocument } from './parser-host';
import { watchRedirect } from './redirect-target';

const ACCEPT = 'text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.8';
const FIRST_BYTE_MS = 30_000;

async function request(address: string, init: RequestInit, { signal, onExchange }: Permit): Promise<Response> {
  const exchange: Exchange = { method: 'GET', url: address };
  onExchange(exchange);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), FIRST_BYTE_MS);
  try {
    const response = await fetch(address, {
      ...ANONYMOUS,
      ...init,
      headers: { accept: ACCEPT },
      signal: AbortSignal.any([signal, silence.signal]),
    });
    exchange.status = response.status;
    return response;
  } catch {
    throw new ToolError('network', 'The site did not answer. The address may be wrong, or the user offline.', {
      retryable: true,
    });
  } finally {
    clearTimeout(timer);
  }
}

const rawOf = async (response: Response, url: string): Promise<RawDocument> => ({
  blob: await readCapped(response, MAX_DOCUMENT_BYTES),
  contentType: response.headers.get('content-type') ?? '',
  url,
});

export async function documentOf(raw: RawDocument, { signal }: Permit): Promise<PageDocument> {
  return { ...(await parseDocument(raw, signal)), url: raw.url, notes: [] };
}

function httpError({ status }: Response): ToolError {
  const retryable = status === 429 || status >= 500;
  const advice = [401, 403].includes(status)
    ? 'It wants a sign-in or refuses programs. Ask the user to open it in a tab.'
    : retryable
      ? 'Try again later, or another source.'
      : 'Check the address, or try another source.';
  const gone = [404, 410].includes(status) ? t('The site has no page at that address. Check the address.') : undefined;
  const forUser = retryable ? t('The site is busy or has a fault (HTTP {status}). Try again later.', { status }) : gone;
  return new ToolError('http_error', `The site answered HTTP ${status}. ${advice}`, { retryable, forUser });
}

/** Without cookies. A redirect is thrown as `Redirected`, so that the policy decides the hop before it is made. */
export async function fetchDocument(address: string, permit: Permit): Promise<RawDocument> {
  const redirect = await watchRedirect(address, permit.signal);
  const response = await request(address, {}, permit);
  if (response.type === 'opaqueredirect') {
    const target = await redirect.target;
    if (target && URL.canParse(target, address)) throw new Redirected(new URL(target, address).href);
    throw new ToolError('http_error', 'The site redirects to something that is not an address. Try another source.');
  }
  if (!response.ok) throw httpError(response);
  return rawOf(response, address);
}

/** A browser's PDF viewer cannot be scripted, so the tab's own address is fetched again, with its cookies. */
export async function refetchPdf(address: string, permit: Permit): Promise<RawDocument> {
  const response = await request(address, { credentials: 'include', cache: 'default' }, permit);
  const wayRound = 'Ask the user to reload the tab, or to download the file and add it with Attach.';
  if (!response.ok) {
    const answer = response.status ? `answered HTTP ${response.status}` : 'redirected';
    throw new ToolError(
      'http_error',
      `This tab cannot be read directly, and the site ${answer} when asked for it again. Its session may have expired. ${wayRound}`,
    );
  }
  // A web page here is a sign-in form, or a page that the browser protects: not what the user is looking at.
  if (response.headers.get('content-type')?.includes('html')) {
    throw new ToolError(
      'unreadable',
      `The browser does not let extensions read this tab, and its address now gives a web page. ${wayRound}`,
    );
  }
  return rawOf(response, address);
}

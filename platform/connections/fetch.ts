import { siteOf } from '@/permissions/sites';
import { ANONYMOUS } from '@/platform/guarded-http';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';

export class RedirectRefused extends ToolError {
  constructor(host: string) {
    super('network', `${host} redirected the request, which is not followed.`);
  }
}

/** A `fetch` for a protocol's SDK. It reaches only these origins, sends no cookies and follows no redirect. */
export const connectionFetch =
  (origins: string[]): typeof fetch =>
  async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    if (!origins.includes(siteOf(url.href) ?? '')) throw OUT_OF_REACH;
    const response = await fetch(input, { ...init, ...ANONYMOUS });
    // Outside a browser the status is not hidden.
    if (response.type === 'opaqueredirect' || (response.status >= 300 && response.headers.has('location')))
      throw new RedirectRefused(url.host);
    return response;
  };

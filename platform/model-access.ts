import { browser } from 'wxt/browser';
import { t } from '@/lib/words';
import { hostPattern } from '@/permissions/sites';
import type { ModelClient } from '@/schema/model';
import { hasAccess } from './host-permissions';

export const extensionOrigin = (): string => browser.runtime.getURL('/').slice(0, -1);

export const ORIGIN_RULE_ID = 1;

/** Ollama refuses requests from an extension's origin. Only ours lose the header, so web pages stay locked out of it. */
export async function hideOwnOrigin(): Promise<void> {
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [ORIGIN_RULE_ID],
    addRules: [
      {
        id: ORIGIN_RULE_ID,
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'origin', operation: 'remove' }] },
        condition: { initiatorDomains: [new URL(extensionOrigin()).host], resourceTypes: ['xmlhttprequest'] },
      },
    ],
  });
}

export const modelFetch: typeof fetch = (input, init) => fetch(input, { ...init, credentials: 'omit' });

/** A server that allows any origin works without the host permission. For the others its lack looks like an outage. */
export function explainingAccess(client: ModelClient, baseUrl: string): ModelClient {
  return {
    facts: (signal) => client.facts(signal),
    async ask(request, options) {
      const outcome = await client.ask(request, options);
      const mayBeAccess = !outcome.ok && ['unreachable', 'origin_refused'].includes(outcome.fault.kind);
      if (!mayBeAccess || (await hasAccess([hostPattern(baseUrl)]))) return outcome;
      const message = t('The browser does not let Sidehand reach {host}. Allow it, then try again.', {
        host: new URL(baseUrl).host,
      });
      return { ok: false, fault: { kind: 'no_access', message } };
    },
  };
}

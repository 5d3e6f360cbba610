// Signing in to OpenRouter with PKCE. It needs no registration, and ends in a key of the user's own.
import { Buffer } from 'buffer/index.js';
import { browser } from 'wxt/browser';
import { z } from 'zod';
import { sha256 } from '@/lib/digest';
import { t } from '@/lib/words';
import { modelFetch } from './model-access';

const WAIT_MS = 30_000;

const Granted = z.object({ key: z.string().min(1) });
const Account = z.object({ data: z.object({ is_free_tier: z.boolean() }) });

const base64Url = (bytes: Buffer): string =>
  bytes.toString('base64').replaceAll('+', '-').replaceAll('/', '_').replace(/=+$/, '');

async function ask<Answer>(url: string, init: RequestInit, shape: z.ZodType<Answer>): Promise<Answer> {
  const response = await modelFetch(url, { ...init, redirect: 'error', signal: AbortSignal.timeout(WAIT_MS) });
  return shape.parse(await response.json());
}

/** `root` is the address of its API. Rejects with words for the user. */
export async function signInToOpenRouter(root: string): Promise<{ key: string; hasNoCredit: boolean }> {
  const verifier = base64Url(Buffer.from(crypto.getRandomValues(new Uint8Array(32))));
  const query = new URLSearchParams({
    callback_url: browser.identity.getRedirectURL(),
    code_challenge: base64Url(await sha256(verifier)),
    code_challenge_method: 'S256',
  });
  const reply = await browser.identity
    .launchWebAuthFlow({ url: new URL(`/auth?${query}`, root).href, interactive: true })
    .catch(() => undefined);
  const code = reply && new URL(reply).searchParams.get('code');
  if (!code) throw new Error(t('The sign-in was not finished. Try again, or paste a key below.'));

  const body = JSON.stringify({ code, code_verifier: verifier, code_challenge_method: 'S256' });
  const exchange = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  const { key } = await ask(`${root}/auth/keys`, exchange, Granted).catch(() => {
    throw new Error(t('OpenRouter gave no key for this sign-in. Try again, or paste a key below.'));
  });
  const account = await ask(`${root}/key`, { headers: { authorization: `Bearer ${key}` } }, Account).catch(
    () => undefined,
  );
  return { key, hasNoCredit: account?.data.is_free_tier === true };
}

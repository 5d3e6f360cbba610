import { isPrivateNetwork } from '@/lib/private-network';
import { t } from '@/lib/words';
import { splitAddress } from '@/schema/data/secrets';
import { addressesOf, type Preset, presetAt, presetOf } from './presets';

type Refusal = { ok: false; message: string };

const INVISIBLE = /\p{Cf}/gu;
const WRAPPING = /^[\s"'`“”‘’«»<]+|[\s"'`“”‘’«»>,;]+$/g;
const LONGEST_PASTE = 8192;
const CHAT_PATH = '/chat/completions';
const ENDPOINT = /\/(chat\/completions|completions|responses|messages|models)$/i;
const OLLAMA_ENDPOINT = /\/api(\/(chat|generate|tags))?$/;
const AZURE_HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/;

/** Turns an address as people paste it into the base that requests are built on. A second pass changes nothing. */
export function normaliseBaseUrl(text: string, providerId: string): { ok: true; baseUrl: string } | Refusal {
  const preset = presetOf(providerId);
  const hint = t("Enter the server's address, such as {example}.", { example: preset.example ?? preset.baseUrl });
  if (text.length > LONGEST_PASTE) return { ok: false, message: `${t('That is too long for an address.')} ${hint}` };
  const typed = unwrap(text) || preset.baseUrl;
  if (!typed) return { ok: false, message: hint };

  const hasScheme = /^([a-z][a-z\d+.-]*:\/\/|https?:)/i.test(typed);
  const address = hasScheme ? typed : `http://${typed}`;
  if (/\s|^https?\/|^sk-[^.]*$/i.test(typed) || !URL.canParse(address)) {
    return { ok: false, message: `${t('That is not a web address.')} ${hint}` };
  }
  const url = new URL(address);
  if (!/^https?:$/.test(url.protocol)) {
    return { ok: false, message: `${t('The address must start with http:// or https://.')} ${hint}` };
  }
  if (url.username || url.password) {
    return {
      ok: false,
      message: t('Take the name and password out of the address, and enter the key under "API key".'),
    };
  }

  // Servers print this as the address they listen on, but browsers will not connect to it.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  const nearby = isPrivateNetwork(url.href);
  if (presetAt(url.host) || (!hasScheme && !nearby)) url.protocol = 'https:';
  if (!hasScheme && nearby && preset.local && !/:\d+(\/|$)/.test(typed)) url.port = new URL(preset.baseUrl).port;
  return { ok: true, baseUrl: url.origin + basePath(url, preset) + queryOf(url) };
}

/** A gateway may need a query. The providers that we know need none, and a key must not be stored as an address. */
function queryOf(url: URL): string {
  const isKnown = presetAt(url.host) || AZURE_HOST.test(url.hostname);
  return isKnown ? '' : new URL(splitAddress(url.origin + url.search).rest).search;
}

function basePath(url: URL, preset: Preset): string {
  if (AZURE_HOST.test(url.hostname)) return '/openai/v1';
  const whole = url.pathname.replace(/\/+/g, '/').replace(/\/$/, '');
  let path = whole.replace(ENDPOINT, '').replace(/(\/v1)+$/i, '/v1');
  if (preset.id === 'ollama' || url.port === '11434') path = path.replace(OLLAMA_ENDPOINT, '/v1');

  const known = presetAt(url.host);
  const completed = known && addressesOf(known).find((address) => `${address}/`.startsWith(`${url.origin}${path}/`));
  if (completed) return completed.slice(url.origin.length);
  if (path) return path;
  // A bare host means /v1, so a server that really answers at its root keeps the whole address.
  if (whole === CHAT_PATH && preset.id === 'custom') return whole;
  return preset.id === 'azure' ? '/openai/v1' : '/v1';
}

/** What an endpoint's path is appended to. */
export function apiRoot(baseUrl: string): string {
  return baseUrl.replace(/(\/chat\/completions)?\/?(\?.*)?$/, '');
}

/** An empty key is fine here: whether one is needed is the preset's business. */
export function normaliseKey(text: string): { ok: true; key: string } | Refusal {
  if (text.length > LONGEST_PASTE) return { ok: false, message: t('That is too long for a key. Copy the key alone.') };
  const unlabelled = unwrap(unwrap(text).replace(/^(export\s+)?([\w-]*api[_-]?key|authorization)["']?\s*[:=]/i, ''));
  // A key that was wrapped in a mail or a terminal arrives with line breaks in it.
  const key = unwrap(unlabelled.replace(/^bearer\s+/i, '')).replace(/[\r\n]\s*/g, '');
  if (/\*{3}|•|…|\.{3}/.test(key)) {
    return { ok: false, message: t('This is the shortened form of a key. Copy the whole key, or create a new one.') };
  }
  const stray = /[^\x21-\x7e]/u.exec(key)?.[0];
  if (stray) {
    const message = /\s/.test(stray)
      ? t('The key has a space in it, which no key has. Copy it again from your provider.')
      : t('The key has "{stray}" in it, which no key has. Copy it again from your provider.', { stray });
    return { ok: false, message };
  }
  return { ok: true, key };
}

function unwrap(text: string): string {
  return text.normalize('NFKC').replace(INVISIBLE, '').replace(WRAPPING, '');
}

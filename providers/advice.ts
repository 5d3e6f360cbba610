// A fault's cause and the next step. The panel and the settings both show these, so none says where to go.

import { t } from '@/lib/words';
import type { Fault } from '@/schema/model';
import type { Connection } from './target';

/** Gemini's quota for a model that a free key does not include. No wait raises it. */
export const NOT_IN_PLAN = /\blimit: 0\b(?!\.\d)/;

export function nameOf({ dialect, root }: Connection): string {
  return dialect.id === 'custom' ? new URL(root).host : dialect.name;
}

export function advice(kind: Fault['kind'], connection: Connection, status = 0, model = ''): string {
  const { preset, root: address, key, extensionOrigin: origin } = connection;
  const provider = nameOf(connection);
  switch (kind) {
    case 'unreachable':
      return preset.local
        ? t('{provider} does not answer at {address}. Start it, or correct the base URL.', { provider, address })
        : t('{address} cannot be reached. Check that you are online, that the server is running, and the base URL.', {
            address,
          });
    case 'wrong_address':
      return status < 400 && status >= 300
        ? t('{address} redirects elsewhere, and your key is not sent on. Enter the final address as the base URL.', {
            address,
          })
        : t('There is no model API at {address}. Check the base URL: most end in /v1.', { address });
    case 'bad_key':
      if (!key) return t('{provider} needs an API key. Enter one for this model.', { provider });
      return preset.otherUrls && !preset.local
        ? t(
            "{provider} did not accept the API key. Enter a valid one, and check that the base URL is for the key's region.",
            { provider },
          )
        : t('{provider} did not accept the API key. Enter a valid one.', { provider });
    case 'no_credit':
      return t('Your account with {provider} is out of credit. Add credit there, or choose another model.', {
        provider,
      });
    case 'daily_limit':
      return t(
        'You have reached a usage limit of {provider} that lasts hours, such as its daily quota. Come back later, or choose another model.',
        { provider },
      );
    case 'rate_limit':
      return t('{provider} is limiting the rate of requests. Wait a moment and try again.', { provider });
    case 'overflow':
      return t(
        "The chat is too long for the model's context. Start a new chat, or choose a model with a larger window.",
      );
    case 'unknown_model':
      return preset.id === 'ollama'
        ? t('{provider} does not have the model "{model}". Run "ollama pull {model}", or choose another.', {
            provider,
            model,
          })
        : t('{provider} does not have the model "{model}". Choose another.', { provider, model });
    case 'origin_refused':
      return preset.id === 'ollama' || preset.id === 'custom'
        ? t(
            "{provider} refuses requests from this extension's origin (403). For Ollama, set OLLAMA_ORIGINS={origin} and restart it; for another server, allow that origin in its CORS settings.",
            { provider, origin },
          )
        : t("{provider} refuses requests from this extension's origin (403). Allow {origin} in its CORS settings.", {
            provider,
            origin,
          });
    case 'bad_call':
      return t('The model wrote a tool call that the server could not read. Try again, or choose another model.');
    case 'server':
      return t('{provider} has a problem of its own ({status}). Try again in a moment.', { provider, status });
    default:
      return t('{provider} refused the request ({status}). Change the message, or choose another model.', {
        provider,
        status,
      });
  }
}

/** Where the words name a cause that the advice for its kind would miss. */
export function adviceOn(words: string, connection: Connection): string | undefined {
  const provider = nameOf(connection);
  if (NOT_IN_PLAN.test(words))
    return t('Your plan with {provider} does not include this model. Choose another, or turn on billing there.', {
      provider,
    });
  if (!/anthropic-workspace-id/i.test(words)) return undefined;
  return t(
    'This key needs a workspace. Use a key made in one, or add "anthropic-workspace-id: " and its id under Advanced, in "Extra headers".',
  );
}

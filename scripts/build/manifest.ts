import type { UserManifest } from 'wxt';
import { t } from '../../lib/words';
import { ALL_SITES, BUILT_IN_HOSTS, FIREFOX_ID } from '../../schema/extension';

// A public key only: Chrome derives the extension's id from it, wherever the folder lies.
const CHROME_KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAtLYwz2xgkmQPJIVxPO/gfNU3RHQzLbmfxSImZRJjD2Zb9vpnjq+Z/rA7Rsjj3IpCJRkvqMkBTfSfg1tn25zXRipZLjwvKVaKjejFgPP7nZUnvus/rNjETtgmNhXLUkGm+c7HnBnBLzYlkonHgt68l5LWjBHcWNqx19m3baYxJ1lPuW3BBOh2eiDvG7SpJgeW4B3XB28iQOEyspFxwyxiQk5dB/ECpTZec7o8CvRLvj1r2Z9F1xtogXHOR1iWfySivvMn9/1arMv3mt23FnQJ5GFgbfsLvvkAypR5xCSRRWudWLSfCFFPQcSyoiFcV6h8VORPKGo3ccm7jnCIFtTq1wIDAQAB';

/** These get short names of their own, because the manifest's `__MSG_name__` ends at the first "__". */
export const MANIFEST_WORDS = {
  name: t('Sidehand'),
  description: t('An agent in the side panel of Chrome and Firefox, on your own API key or local model.'),
  open: t('Open the Sidehand panel'),
};

const localised = (name: keyof typeof MANIFEST_WORDS): string => `__MSG_manifest_${name}__`;

const gecko = {
  id: FIREFOX_ID,
  // The first with the Navigation API, which keeps an opened page from going on by itself.
  strict_min_version: '147.0',
  // Mozilla counts whatever leaves the browser, to whomever. docs/dev/release.md gives the reason for each.
  data_collection_permissions: {
    required: [
      'authenticationInfo',
      'browsingActivity',
      'locationInfo',
      'personalCommunications',
      'personallyIdentifyingInfo',
      'searchTerms',
      'websiteActivity',
      'websiteContent',
    ],
  },
};

/** The model on this device needs it for its threads. Firefox does not isolate an extension's pages. */
const ISOLATION = {
  cross_origin_embedder_policy: { value: 'require-corp' },
  cross_origin_opener_policy: { value: 'same-origin' },
};

export const manifestFor = (browser: string): UserManifest => ({
  name: localised('name'),
  description: localised('description'),
  default_locale: 'en',
  incognito: 'not_allowed',
  action: { default_title: localised('name'), ...(browser === 'firefox' && { default_area: 'navbar' }) },
  // The same as a click on the toolbar button. Not Alt+Shift, which switches keyboard layouts.
  commands: { _execute_action: { suggested_key: { default: 'Alt+J' }, description: localised('open') } },
  // docs/permissions.md gives the reason for each.
  permissions: [
    'activeTab',
    'alarms',
    'contextMenus',
    'declarativeNetRequestWithHostAccess',
    'identity',
    'scripting',
    'storage',
    'tabs',
    'unlimitedStorage',
    'webNavigation',
    'webRequest',
    ...(browser === 'firefox' ? ['webRequestBlocking'] : ['offscreen']),
  ],
  optional_permissions: ['notifications'],
  host_permissions: BUILT_IN_HOSTS,
  optional_host_permissions: ALL_SITES,
  content_security_policy: {
    extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'; img-src 'self' data: blob:",
  },
  ...(browser === 'firefox'
    ? { browser_specific_settings: { gecko } }
    : { key: CHROME_KEY, minimum_chrome_version: '128', ...ISOLATION }),
});

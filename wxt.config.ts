import { defineConfig } from 'wxt';
import { ALL_SITES, BUILT_IN_HOSTS, FIREFOX_ID } from './schema/extension';

// A public key only: Chrome derives the extension's id from it, wherever the folder lies.
const CHROME_KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAtLYwz2xgkmQPJIVxPO/gfNU3RHQzLbmfxSImZRJjD2Zb9vpnjq+Z/rA7Rsjj3IpCJRkvqMkBTfSfg1tn25zXRipZLjwvKVaKjejFgPP7nZUnvus/rNjETtgmNhXLUkGm+c7HnBnBLzYlkonHgt68l5LWjBHcWNqx19m3baYxJ1lPuW3BBOh2eiDvG7SpJgeW4B3XB28iQOEyspFxwyxiQk5dB/ECpTZec7o8CvRLvj1r2Z9F1xtogXHOR1iWfySivvMn9/1arMv3mt23FnQJ5GFgbfsLvvkAypR5xCSRRWudWLSfCFFPQcSyoiFcV6h8VORPKGo3ccm7jnCIFtTq1wIDAQAB';

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  vite: () => ({ oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } } }),
  manifest: ({ browser }) => ({
    name: 'Sidehand',
    incognito: 'not_allowed',
    action: { default_title: 'Sidehand', ...(browser === 'firefox' && { default_area: 'navbar' }) },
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
      ...(browser === 'firefox' ? [] : ['offscreen']),
    ],
    host_permissions: BUILT_IN_HOSTS,
    optional_host_permissions: ALL_SITES,
    content_security_policy: {
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'; img-src 'self' data: blob:",
    },
    ...(browser === 'firefox'
      ? { browser_specific_settings: { gecko: { id: FIREFOX_ID, strict_min_version: '140.0' } } }
      : { key: CHROME_KEY, minimum_chrome_version: '128' }),
  }),
});

// A browser disables an extension, or holds back its update, when the update asks for something that it warns of.
import { expect, test } from 'vitest';
import { manifestFor } from '@/scripts/build/manifest';

const RELEASED = {
  permissions: `activeTab alarms contextMenus declarativeNetRequestWithHostAccess identity scripting storage tabs
    unlimitedStorage webNavigation webRequest`.split(/\s+/),
  hosts: `geocoding-api.open-meteo.com api.open-meteo.com wttr.in api.frankfurter.dev open.er-api.com
    html.duckduckgo.com *.wikipedia.org`.split(/\s+/),
  data: `authenticationInfo browsingActivity locationInfo personalCommunications personallyIdentifyingInfo searchTerms
    websiteActivity websiteContent`.split(/\s+/),
};

// Chrome's was in 0.1.0. Firefox's schema lists its own under OptionalPermissionNoPrompt, so it is granted in silence.
test.each([
  ['chrome', 'offscreen'],
  ['firefox', 'webRequestBlocking'],
])('an update from 0.1.0 asks %s for nothing that the user must accept', (browser, own) => {
  const manifest = manifestFor(browser);
  expect(manifest.permissions.toSorted()).toEqual([...RELEASED.permissions, own].toSorted());
  expect(manifest.host_permissions).toEqual(RELEASED.hosts.map((host) => `https://${host}/*`));
  expect(manifest).not.toHaveProperty('content_scripts');
  const required = manifest.browser_specific_settings?.gecko.data_collection_permissions.required;
  expect(required).toEqual(browser === 'firefox' ? RELEASED.data : undefined);
});

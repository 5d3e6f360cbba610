/** Pinned, so that a rebuilt or moved extension keeps its database. */
export const FIREFOX_ID = 'sidehand@sidehand.invalid';

/** The keyless services that the built-in tools use: the only hosts granted at install. */
export const BUILT_IN_HOSTS = [
  'https://geocoding-api.open-meteo.com/*',
  'https://api.open-meteo.com/*',
  'https://wttr.in/*',
  'https://api.frankfurter.dev/*',
  'https://open.er-api.com/*',
  'https://html.duckduckgo.com/*',
  'https://*.wikipedia.org/*',
];

export const ALL_SITES = ['http://*/*', 'https://*/*'];

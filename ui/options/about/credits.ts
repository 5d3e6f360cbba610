interface Link {
  name: string;
  url: string;
}

/** The services whose data the built-in tools show. Open-Meteo and ExchangeRate-API ask for these very words. */
export const CREDITS: (Link & { licence?: Link })[] = [
  {
    name: 'Weather data by Open-Meteo.com',
    url: 'https://open-meteo.com/',
    licence: { name: 'CC BY 4.0', url: 'https://creativecommons.org/licenses/by/4.0/' },
  },
  { name: 'GeoNames', url: 'https://www.geonames.org/' },
  { name: 'wttr.in', url: 'https://github.com/chubin/wttr.in' },
  { name: 'Frankfurter', url: 'https://frankfurter.dev/' },
  { name: 'Rates By Exchange Rate API', url: 'https://www.exchangerate-api.com' },
  { name: 'DuckDuckGo', url: 'https://duckduckgo.com/' },
  {
    name: 'Wikipedia',
    url: 'https://www.wikipedia.org/',
    licence: { name: 'CC BY-SA 4.0', url: 'https://creativecommons.org/licenses/by-sa/4.0/' },
  },
];

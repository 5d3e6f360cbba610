export interface ImitatedPlace {
  /** By language. The geocoder matches a name only under its own language. */
  names: Record<string, string>;
  /** Match in any language, though the reply never shows them. */
  formerNames?: string[];
  region: string;
  country: string;
  latitude: number;
  longitude: number;
  population: number;
  celsius: number;
}

type Row = [string, string, string, number, number, number, number, Record<string, string>?, string[]?];

/** Namesakes and prefix matches come before the city that people mean, as they can in the real service. */
const ROWS: Row[] = [
  ['Moscow', 'Idaho', 'US', 46.73, -117, 25_060, 2],
  ['Moscow', 'Moscow', 'RU', 55.75, 37.62, 10_381_222, -7, { ru: 'Москва', zh: '莫斯科' }],
  ['Tokyo', 'Tokyo', 'JP', 35.69, 139.69, 9_733_276, 12, { ru: 'Токио', ja: '東京都', zh: '东京' }],
  ['Beijingcun', 'Shanxi', 'CN', 35.2, 110.73, 0, 4, { zh: '北京' }],
  ['Beijing', 'Beijing', 'CN', 39.91, 116.4, 18_960_744, -2, { ru: 'Пекин', zh: '北京市' }],
  ['Paris', 'Texas', 'US', 33.66, -95.56, 24_782, 17],
  ['Paris', 'Île-de-France', 'FR', 48.85, 2.35, 2_138_551, 8, { ru: 'Париж' }],
  ['Oslo', 'Oslo', 'NO', 59.91, 10.75, 580_000, -4, { ru: 'Осло' }],
  ['Barcelona', 'Catalonia', 'ES', 41.39, 2.16, 1_620_343, 15],
  ['Bar', 'Bar', 'ME', 42.09, 19.1, 17_727, 13],
  ['Warsaw', 'Ohio', 'US', 40.34, -82.01, 682, 1, {}, ['Warszawa']],
  ['Warsaw', 'Masovia', 'PL', 52.23, 21.01, 1_702_139, 0, { pl: 'Warszawa' }],
  ['Bombay', 'New York', 'US', 44.94, -74.57, 1357, -9],
  ['Mumbai', 'Maharashtra', 'IN', 19.07, 72.88, 12_691_836, 29, {}, ['Bombay']],
  ['Springfield', 'Illinois', 'US', 39.8, -89.64, 114_394, 3],
  ['Springfield', 'Missouri', 'US', 37.22, -93.3, 170_188, 6],
  ['São Paulo', 'São Paulo', 'BR', -23.55, -46.64, 12_400_232, 26],
];

export const PLACES: ImitatedPlace[] = ROWS.map(
  ([en, region, country, latitude, longitude, population, celsius, names, formerNames]) => ({
    names: { en, ...names },
    formerNames,
    region,
    country,
    latitude,
    longitude,
    population,
    celsius,
  }),
);

import {
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudLightning,
  CloudRain,
  CloudSnow,
  CloudSun,
  type LucideIcon,
  Sun,
  Thermometer,
} from 'lucide-preact';
import { t } from '@/lib/words';

/** By the description that the model is given: one for each WMO code, then wttr.in's usual ones. */
export const CONDITIONS = new Map([
  ['clear', t('Clear sky')],
  ['mostly clear', t('Mostly clear')],
  ['partly cloudy', t('Partly cloudy')],
  ['overcast', t('Overcast')],
  ['fog', t('Fog')],
  ['freezing fog', t('Freezing fog')],
  ['light drizzle', t('Light drizzle')],
  ['drizzle', t('Drizzle')],
  ['heavy drizzle', t('Heavy drizzle')],
  ['light freezing drizzle', t('Light freezing drizzle')],
  ['freezing drizzle', t('Freezing drizzle')],
  ['light rain', t('Light rain')],
  ['rain', t('Rain')],
  ['heavy rain', t('Heavy rain')],
  ['light freezing rain', t('Light freezing rain')],
  ['freezing rain', t('Freezing rain')],
  ['light snow', t('Light snow')],
  ['snow', t('Snow')],
  ['heavy snow', t('Heavy snow')],
  ['snow grains', t('Snow grains')],
  ['light showers', t('Light showers')],
  ['showers', t('Showers')],
  ['heavy showers', t('Heavy showers')],
  ['light snow showers', t('Light snow showers')],
  ['snow showers', t('Snow showers')],
  ['thunderstorm', t('Thunderstorm')],
  ['heavy thunderstorm', t('Heavy thunderstorm')],
  ['thunderstorm, hail possible', t('Thunderstorm, hail possible')],
  ['thunderstorm with hail', t('Thunderstorm with hail')],
  ['thunderstorm with heavy hail', t('Thunderstorm with heavy hail')],
  ['unknown', t('No description')],
  ['sunny', t('Sunny')],
  ['cloudy', t('Cloudy')],
  ['mist', t('Mist')],
  ['patchy rain nearby', t('Patchy rain nearby')],
  ['light rain shower', t('Light showers')],
  ['moderate rain', t('Rain')],
  ['moderate snow', t('Snow')],
]);

/** The first that fits. */
const ICONS: [RegExp, LucideIcon][] = [
  [/thunder/i, CloudLightning],
  [/snow|sleet|blizzard|ice/i, CloudSnow],
  [/drizzle/i, CloudDrizzle],
  [/rain|shower/i, CloudRain],
  [/fog|mist|haze|smoke/i, CloudFog],
  [/partly|mostly clear/i, CloudSun],
  [/cloud|overcast/i, Cloud],
  [/clear|sunny/i, Sun],
];

export const conditionOf = (description: string): { words: string; Icon: LucideIcon } => ({
  words: CONDITIONS.get(description.toLowerCase()) ?? description,
  Icon: ICONS.find(([pattern]) => pattern.test(description))?.[1] ?? Thermometer,
});

import { z } from 'zod';
import { languagesOf } from '@/lib/language';
import { expectJson, type Network, withQuery } from '@/tools/service';
import { fold, type Place } from './place';
import { countryCode, isRegion } from './regions';

export const GEOCODING = 'https://geocoding-api.open-meteo.com';

const Town = z.object({
  name: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  country: z.string().optional(),
  country_code: z.string().optional(),
  admin1: z.string().optional(),
  admin2: z.string().optional(),
  population: z.number().default(0),
  postcodes: z.array(z.string()).default([]),
});
type Town = z.infer<typeof Town>;
const Reply = z.object({ results: z.array(Town).default([]) });

export interface Location {
  label: string;
  latitude: number;
  longitude: number;
  /** Not the name that was asked for, nor a city that is known by it. */
  doubtful: boolean;
  /** Another town of that name and of like size. */
  rival?: string;
}

/** What a town's population counts for, by how its name fits. "Bombay" finds Mumbai under another name. */
const FIT = { exact: 1, firstWords: 0.1, otherName: 0.01, firstLetters: 1e-9 };
const CITY_POPULATION = 100_000;

function fitOf(town: Town, typed: string): number {
  const bare = (name: string): string => fold(name).replace(/(?<=..)[市都]$/, '');
  const [name, wanted] = [bare(town.name), bare(typed)];
  if (name === wanted || town.postcodes.includes(typed)) return FIT.exact;
  if (name.startsWith(`${wanted} `)) return FIT.firstWords;
  return name.startsWith(wanted) ? FIT.firstLetters : FIT.otherName;
}

const labelOf = (town: Town): string => [...new Set([town.name, town.admin1, town.country])].filter(Boolean).join(', ');

function choose(towns: Town[], name: string): Location | undefined {
  const [best, ...others] = towns
    .map((town) => ({ ...town, fit: fitOf(town, name) }))
    .sort((a, b) => (b.population + 1) * b.fit - (a.population + 1) * a.fit);
  if (!best) return undefined;
  const rival = others.find(
    (town) => town.fit === FIT.exact && town.latitude !== best.latitude && town.population * 5 > best.population,
  );
  return {
    label: labelOf(best),
    latitude: best.latitude,
    longitude: best.longitude,
    doubtful: best.fit === FIT.firstLetters || (best.fit === FIT.otherName && best.population < CITY_POPULATION),
    rival: rival && labelOf(rival),
  };
}

async function search(query: Record<string, string>, { http }: Network): Promise<Town[]> {
  // A capital can come after dozens of villages that share its first characters.
  const url = withQuery(`${GEOCODING}/v1/search`, { ...query, count: '100' });
  return expectJson('Open-Meteo', await http.request(url, { timeoutMs: 6000 }), Reply).results;
}

export async function geocode(place: Place, language: string, network: Network): Promise<Location | undefined> {
  const codeOf = (region: string): string | undefined => countryCode(region, languagesOf(region, language));
  const regions = place.within.map((typed) => ({ typed, code: codeOf(typed) }));
  const country = regions.find(({ typed }) => typed === place.country)?.code;

  // A native name matches only under its own language, so ask in the two likeliest at once.
  const replies = await Promise.all(
    languagesOf(place.name, language)
      .slice(0, 2)
      .map((each) => search({ name: place.name, language: each, ...(country && { countryCode: country }) }, network)),
  );
  const liesWithin = (town: Town): boolean =>
    regions.every(
      ({ typed, code }) =>
        (code && code === town.country_code) ||
        [town.country, town.admin1, town.admin2].some((region) => region && isRegion(typed, region)),
    );
  return choose(replies.flat().filter(liesWithin), place.name);
}

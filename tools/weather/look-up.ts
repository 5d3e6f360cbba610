import { languagesOf } from '@/lib/language';
import { forBoth, type Note, t } from '@/lib/words';
import type { Weather } from '@/schema/results';
import { ToolError } from '@/schema/tool-error';
import { attempt, type Network } from '@/tools/service';
import { geocode, type Location } from './geocode';
import { askOpenMeteo, type Wanted } from './open-meteo';
import type { Place } from './place';
import { countryCode, isRegion } from './regions';
import { askWttr } from './wttr';

type Found = Weather & { notes?: Note[] };

function servicesDown(...failures: (ToolError | undefined)[]): ToolError {
  const causes = failures.flatMap((failure) => failure?.message ?? []).join(' ');
  return new ToolError('service_unavailable', `The weather services are down. ${causes} Try later, or search_web.`, {
    retryable: true,
  });
}

function unknownPlace(place: Place, failure?: ToolError): ToolError {
  const caveat = failure ? ` Only one service could be asked: ${failure.message}` : '';
  return new ToolError(
    'unknown_place',
    `No place called "${place.text}" was found.${caveat} Try its English name and country, or a larger town nearby.`,
    { retryable: failure !== undefined },
  );
}

async function weatherAt(location: Location, wanted: Wanted, network: Network): Promise<Weather> {
  const weather = await attempt(askOpenMeteo(location, wanted, network), network);
  if (!(weather instanceof ToolError)) return weather;
  const fallback = await attempt(askWttr(`${location.latitude},${location.longitude}`, wanted, network), network);
  if (!fallback || fallback instanceof ToolError) throw servicesDown(weather, fallback);
  return { ...fallback, place: location.label };
}

/** wttr.in's search is loose enough to drop the region or the country, and answer for a namesake elsewhere. */
function liesElsewhere(weather: Weather, { within }: Place, language: string): boolean {
  const [, ...areas] = weather.place.split(', ');
  const found = countryCode(areas.at(-1) ?? '');
  return within.some((typed) => {
    if (areas.some((area) => isRegion(typed, area))) return false;
    const wanted = countryCode(typed, languagesOf(typed, language));
    // Its regions have only their English names.
    return wanted ? Boolean(found) && wanted !== found : /^[ -~]+$/.test(typed);
  });
}

export async function lookUp(place: Place, wanted: Wanted, context: Network & { language: string }): Promise<Found> {
  const located = await attempt(geocode(place, context.language, context), context);
  const location = located instanceof ToolError ? undefined : located;
  if (location && !location.doubtful) {
    const weather = await weatherAt(location, wanted, context);
    return { ...weather, notes: location.rival ? [forBoth('There is also {place}.', { place: location.rival })] : [] };
  }

  const named = await attempt(askWttr(place.text, wanted, context), context);
  if (named && !(named instanceof ToolError) && !liesElsewhere(named, place, context.language)) return named;
  if (location) {
    const forUser = t('The closest match for “{place}”.', { place: place.text });
    const notes = [{ forModel: `The closest match for "${place.text}".`, forUser }];
    return { ...(await weatherAt(location, wanted, context)), notes };
  }
  const failures = [located, named].filter((outcome) => outcome instanceof ToolError);
  throw failures.length === 2 ? servicesDown(...failures) : unknownPlace(place, failures[0]);
}

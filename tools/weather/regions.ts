import { fold } from './place';

const pairs = (list: string): Map<string, string> =>
  new Map(list.split(/,\s+/).map((pair) => [pair.slice(3), pair.slice(0, 2)]));

/** Common names and codes that `Intl.DisplayNames` does not give. */
const COUNTRY_ALIASES = pairs(`US usa, US america, US united states of america, US сша, GB uk, GB gbr, GB britain,
  GB great britain, RU rus, RU russian federation, RU рф, CN chn, CN prc, CN peoples republic of china, KR kor,
  KR korea, KR republic of korea, AE uae, AE are, AE оаэ, CZ czech republic, TR turkey, TR tur, NL holland, NL nld,
  CI ivory coast, VN viet nam, MM myanmar, DE deu, DE deutschland, FR fra, ES esp, ES espana, IT ita, IT italia,
  JP jpn, IN ind, CA can, AU aus, BR bra, BR brasil, MX mex, NO nor, SE swe, CH che, AT aut, PL pol, UA ukr`);

/** Postal codes of the states and provinces that people write after a town. */
const STATE_CODES = pairs(`al alabama, ak alaska, az arizona, ar arkansas, ca california, co colorado, ct connecticut,
  de delaware, dc district of columbia, dc washington dc, fl florida, ga georgia, hi hawaii, id idaho, il illinois,
  in indiana, ia iowa, ks kansas, ky kentucky, la louisiana, me maine, md maryland, ma massachusetts, mi michigan,
  mn minnesota, ms mississippi, mo missouri, mt montana, ne nebraska, nv nevada, nh new hampshire, nj new jersey,
  nm new mexico, ny new york, nc north carolina, nd north dakota, oh ohio, ok oklahoma, or oregon, pa pennsylvania,
  ri rhode island, sc south carolina, sd south dakota, tn tennessee, tx texas, ut utah, vt vermont, va virginia,
  wa washington, wv west virginia, wi wisconsin, wy wyoming, ab alberta, bc british columbia, mb manitoba,
  nb new brunswick, ns nova scotia, on ontario, qc quebec, sk saskatchewan`);

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** The ISO code of a country that is given by its code, or by its name in English or one of the languages. */
export function countryCode(country: string, languages: string[] = []): string | undefined {
  const wanted = fold(country);
  const alias = COUNTRY_ALIASES.get(wanted);
  if (alias) return alias;
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  for (const language of new Set(['en', ...languages])) {
    const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
    const code = codes.find((each) => {
      const name = names.of(each);
      return name && (fold(name) === wanted || each.toLowerCase() === wanted);
    });
    // A former code, such as DD for Germany, has its successor's name.
    if (code) return new Intl.Locale(`und-${code}`).region;
  }
  return undefined;
}

export function isRegion(typed: string, region: string): boolean {
  const [wanted, name] = [fold(typed), fold(region)];
  return name === wanted || STATE_CODES.get(name) === wanted || name.replace(/ \S+$|[省市州県]$/, '') === wanted;
}

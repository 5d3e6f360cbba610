type Languages = [string, ...string[]];

/** The first row that fits wins, so letters that only one language has come before their script. */
const LANGUAGES_BY_SCRIPT: [RegExp, Languages][] = [
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, ['ja']],
  [/\p{sc=Hangul}/u, ['ko']],
  [/\p{sc=Han}/u, ['zh', 'ja']],
  [/[әғқңұһ]/iu, ['kk']],
  [/ў/iu, ['be']],
  [/[іїєґ]/iu, ['uk', 'be', 'kk']],
  [/[ђјљњћџ]/iu, ['sr', 'mk']],
  [/\p{sc=Cyrillic}/u, ['ru', 'uk', 'bg', 'sr', 'be', 'kk', 'mk']],
  [/[پچژگکی]/u, ['fa', 'ur']],
  [/\p{sc=Arabic}/u, ['ar', 'fa', 'ur']],
  [/\p{sc=Greek}{2}/u, ['el']],
  [/\p{sc=Hebrew}/u, ['he']],
  [/\p{sc=Devanagari}/u, ['hi', 'mr', 'ne']],
  [/\p{sc=Bengali}/u, ['bn']],
  [/\p{sc=Tamil}/u, ['ta']],
  [/\p{sc=Telugu}/u, ['te']],
  [/\p{sc=Thai}/u, ['th']],
  [/\p{sc=Georgian}/u, ['ka']],
  [/\p{sc=Armenian}/u, ['hy']],
];

/** The languages that a text may be in, the likeliest first: by its script, and within that the browser's. */
export function languagesOf(text: string, browserLanguage: string): Languages {
  const { language, script } = new Intl.Locale(browserLanguage).maximize();
  const latin = script !== 'Latn' && /\p{sc=Latin}/u.test(text);
  const candidates: Languages =
    LANGUAGES_BY_SCRIPT.find(([letters]) => letters.test(text))?.[1] ?? (latin ? ['en'] : ['en', language]);
  if (!candidates.includes(language)) return candidates;
  return [language, ...candidates.filter((each) => each !== language)];
}

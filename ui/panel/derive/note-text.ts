// A result's note is a few fixed English sentences for the model. These are the same for the user.
import { t } from '@/lib/words';

/** What a tool writes, and the user's words for it given the pattern's named groups. */
export type Rewording = [written: RegExp, words: (found: Record<string, string>) => string];

const SENTENCES: Rewording[] = [
  [/Rounded\./, () => t('Rounded.')],
  [/Rounded from (?<fraction>\S+)\./, (found) => t('Rounded from {fraction}.', found)],
  [
    /(?<rates>1 [A-Z]{3} = .+?) on (?<date>[\d, -]+), from (?<source>.+?)\.(?= |$)/,
    (found) => t('{rates} on {date}, from {source}.', found),
  ],
  [/In US measures\./, () => t('In US measures.')],
  [/The angle is in radians\./, () => t('The angle is in radians.')],
  [/log is the natural logarithm; log10 is base 10\./, () => t('log is the natural logarithm; log10 is base 10.')],
  [/Of a sample \(n - 1\)\./, () => t('Of a sample (n - 1).')],
  [/The remainder has the divisor's sign\./, () => t("The remainder has the divisor's sign.")],
  [/Converted as a difference of temperatures\./, () => t('Converted as a difference of temperatures.')],
  [/Commas in (?<name>\S+) separate its arguments\./, (found) => t('Commas in {name} separate its arguments.', found)],
  [/There is also (?<place>.+?)\.(?= Only |$)/, (found) => t('There is also {place}.', found)],
  [/The closest match for "(?<place>.+)"\./, (found) => t('The closest match for “{place}”.', found)],
  [
    /Only (?<given>\d+) of (?<wanted>\d+) days are available\./,
    (found) => t('Days of forecast available: {given} of {wanted}.', found),
  ],
  [
    /The page shows no text\. It may need scripts or a login: read it in a tab\./,
    () =>
      t('The page shows no text. It may need scripts or a login: open it in a tab, let it load, and read it there.'),
  ],
  [
    /Each \ufffd stands for a character that was not in the declared encoding\./,
    () => t('Some characters could not be read, because the text names the wrong encoding.'),
  ],
  [
    /Left out, for want of the user's permission: frames from .+?\.(?= |$)/,
    () => t('Parts that the page embeds from other sites were left out, because you have not allowed those sites.'),
  ],
];

/** A sentence that is not listed stays as it is. */
export const noteText = (note: string): string =>
  SENTENCES.reduce(
    (text, [written, words]) => text.replace(written, (sentence) => words({ ...written.exec(sentence)?.groups })),
    note,
  );

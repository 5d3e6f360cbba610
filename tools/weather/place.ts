import { ToolError } from '@/schema/tool-error';

export interface Place {
  name: string;
  /** What narrows the name down: regions, countries or their codes. */
  within: string[];
  country?: string;
  /** All of it, as it is sent. */
  text: string;
}

const NAME = /^['‘’ʻ]?[\p{L}\p{N}][\p{L}\p{M}\p{N}\p{Pd} .'‘’`()/&·・]*$/u;
/** wttr.in reads these as a file, an IP address or coordinates. */
const NOT_A_NAME = /\.(png|jpe?g|json|svg|ico|html?|txt)$|\d\.\d/i;
/** wttr.in answers some of these with the Moon's phase or with the place where the caller is. */
const NOT_A_PLACE = /^(moon|(my|current|your|user) ?(location|city)|here|near me|auto|unknown|null|undefined|n\/a)$/i;

function partsOf(text: string): string[] {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/^[ "“«]+|[ "”»?!。]+$/g, '')
    .split(/[,、،]/)
    .map((part) => part.trim());
}

export function parsePlace(city: string, country = ''): Place {
  const [name = '', ...regions] = partsOf(city);
  const countryParts = partsOf(country).filter(Boolean);
  const within = [...new Set([...regions.filter(Boolean), ...countryParts])];
  const parts = [name, ...within];
  const text = parts.join(', ');
  if (parts.some((part) => !NAME.test(part) || NOT_A_NAME.test(part)) || NOT_A_PLACE.test(name)) {
    throw new ToolError(
      'invalid_place',
      'That is not the name of a place. Give a town, such as "Paris, France". The user\'s location is not known: ask.',
    );
  }
  return { name, within, country: countryParts.at(-1), text };
}

/** Too short to carry anything else out of the chat. */
export const isShortName = ({ text }: Place): boolean =>
  text.length <= 48 && text.split(' ').length <= 7 && !/\p{N}/u.test(text);

/** A name without its case, accents and punctuation, for comparing. */
export const fold = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\u0300-\u036f.'‘’ʻ]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()
    .replace(/^the /, '')
    .replace(/^saint /, 'st ');

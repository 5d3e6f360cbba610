import { tidy } from '@/page/controls/text';

const partsOf = (text: string): string[] => text.toLowerCase().match(/[^\s()\-./]+/g) ?? [];

function breaksIn(parts: string[]): number[] {
  let place = 0;
  return parts.map(({ length }) => {
    place += length;
    return place;
  });
}

/** A page may space, punctuate or capitalise what was typed, but not change it. */
export function isSame(held: string, typed: string): boolean {
  if (tidy(held) === tidy(typed)) return true;
  if (/^-?\d+(?:\.\d+)?$/.test(typed)) {
    const withPoint = /,\d{1,2}\D*$/.test(held) ? held.replaceAll('.', '').replace(',', '.') : held;
    if (Number.parseFloat(withPoint.replace(/[^\d.-]/g, '')) === Number(typed) && !/^0\d|\d{15}/.test(typed))
      return true;
    if (/[-.]/.test(typed) || /^\D*\d+[.,]\d{1,2}\D*$/.test(held)) return false;
  }
  const [heldParts, typedParts] = [partsOf(held), partsOf(typed)];
  if (heldParts.join('') !== typedParts.join('')) return false;
  // A telephone number may lose its spacing. Anything else keeps every break, or 1/12 would pass for 11/2.
  const breaks = breaksIn(heldParts);
  const isTelephone = /^\+?[\d ()-]+$/.test(typed) && typed.replace(/\D/g, '').length > 8;
  return isTelephone || breaksIn(typedParts).every((place) => breaks.includes(place));
}

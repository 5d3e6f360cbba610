// Text as it stands on a control's line.

/** One line, without the characters that draw nothing or that only an icon font can draw. */
export const tidy = (text: string | null | undefined): string =>
  (text ?? '')
    .replace(/[\u200b\u2060\ufeff\u00ad\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}\p{Co}]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

export const quote = (text: string): string => JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, '\\n');

/** Accents, Hebrew and Arabic vowel points, and the soft hyphen: all optional in writing. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad]/g;
/** Letters that people type without their stroke or as two, though Unicode does not take them apart. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ', '’': "'" };

/** Text as a search compares it: without case or accents. */
export function fold(text: string): string {
  if (!/[^ -~\n]/.test(text)) return text.toLowerCase();
  const bare = text.normalize('NFKD').replace(OPTIONAL_MARKS, '').normalize().toLowerCase();
  return bare.replace(/[ßæœøłđıς’]/g, (letter) => PLAIN[letter] as string);
}

/** For a name that every provider accepts. */
export const asciiWords = (text: string): string[] => fold(text).match(/[a-z\d]+/g) ?? [];

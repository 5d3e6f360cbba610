/** Text of at most `length` characters, which ends in an ellipsis if it was longer. No character is cut in two. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const characters = [...text.slice(0, 2 * length + 1)];
  if (characters.length <= length) return text;
  const start = characters.slice(0, length - 1).join('');
  return `${start.toWellFormed()}…`;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
